"""The Learn page's sums, and its claims about the survey, which must hold whenever that is made again."""

from overfold.survey.results import ONE_SIZE, shipped
from tests.calculator.surveyed import survey_folds
from tests.reading import says, words


def test_the_worked_sums(client):
    text = words(client.get("/learn").text)
    for sentence in (
        "Break-even folds bet ÷ (pot + bet) 33.3% 39.8% 50.0% MDF pot ÷ (pot + bet) 66.7% 60.2% 50.0%",
        "bet ÷ (pot + 2 × bet) 25.0% 28.4% 33.3%",
        "Against half the pot, go on with 67% of your hands; against the whole pot, 50%.",
        "pot 166, 66 to call",
        "Call or raise 66.7% Fold 33.3%…keep the best 40 and fold 20. A bluff now wins 100 in 33.3% of tries",
        "it earns 0. Fold 30 instead, and every bluff earns +25.",
        "Value 75.0% Bluffs 25.0%…odds of 3 : 1, so add 6 bluffs…earns 0. Bluff with 12, and every call earns +30.",
        "one defender keeps 60.2%, but each of two keeps 36.9%",
        "you earn +42.16. But 41.76 of that is equity, and a check could keep up to 30.",
        "the rest: 39.8% against 66 into 100, not 60.2%",
        "Break-even is 33.3%, yet a perfect defender is seen folding 70.8%",
        "from 25.0% to 33.3% and no further…can be 70.4% bluffs",
        "where MDF is 66.7%: A bluff with 15% equity needs 83.3% defence…needs 56.7%…lowers it to 65.5%",
    ):
        says(text, sentence)


def test_the_claims_about_the_survey(client):
    text, survey = words(client.get("/learn").text), shipped(ONE_SIZE)
    guides = {0.33: (30, 35), 0.5: (35, 40), 0.75: (45, 50), 1.25: (55, 60)}
    for series in survey.series:
        fold, alpha = survey_folds(series.matchup, series.size)[0], series.size / (1 + series.size)
        low, high = guides[series.size]
        verdict = "below" if round(100 * fold) < low else "above" if round(100 * fold) > high else "within"
        says(text, f"{series.size:.0%} # {low}–{high}% # {verdict}", alpha, fold)
        if series.defender == "oop":
            assert (series.seats[0], verdict, fold > alpha + 0.05) == ("BB", "above", True)
        else:
            assert abs(fold - alpha) < 0.04
            assert series.size != 0.33 or verdict == "below"
        assert series.tree["max_raises"] == 1
        later = [
            series.tree["sizes"][street][side]["bet"]
            for street in ("turn", "river")
            for side in ("oop", "ip")
        ]
        assert later == [["75%"]] * 4
    says(text, "on # representative flops", len({solve.flop for solve in survey.solves}))
    paired = {
        survey.series[solve.series].matchup: solve.figures.fold
        for solve in survey.solves
        if (solve.flop, survey.series[solve.series].size) == ("QsQh3d", 0.33)
    }
    weak, usual, strong = (
        paired["BB vs BTN open"],
        survey_folds("BB vs BTN open", 0.33)[0],
        paired["BB vs SB open"],
    )
    sentence = (
        "where break-even is 25%…against the button, at #…the same player folds #…against the small blind, #"
    )
    says(text, sentence, weak, usual, strong)
    assert abs(weak - 0.5) < 0.04
    assert max(usual, strong) < weak - 0.08
