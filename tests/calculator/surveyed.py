"""The shipped survey's figures, straight from its solves."""

import math

from overfold.survey.results import ONE_SIZE, shipped


def survey_folds(matchup, size):
    """The mean, least and most."""
    survey = shipped(ONE_SIZE)
    (number,) = (at for at, each in enumerate(survey.series) if (each.matchup, each.size) == (matchup, size))
    solves = [each for each in survey.solves if each.series == number]
    weights, folds = (
        [each.weight * each.figures.reach for each in solves],
        [each.figures.fold for each in solves],
    )
    return sum(map(math.prod, zip(weights, folds, strict=True))) / sum(weights), min(folds), max(folds)


def survey_alpha(matchup, size):
    """Of the bet as it was solved, in whole cents."""
    pot = next(each.tree["pot"] for each in shipped(ONE_SIZE).series if each.matchup == matchup)
    bet = round(size * pot + 1e-9, 2)
    return bet / (pot + bet)
