"""Each line of a chart has the figures that its name says."""

from pytest import approx  # noqa: PT013

from overfold import Bet
from overfold.charts.folds import Point, folds_chart
from overfold.charts.progress import progress_chart
from overfold.charts.sizes import size_chart
from overfold.trainer.progress import Stretch


def lines(chart):
    return {trace["name"]: trace for trace in chart["data"] if "name" in trace}


def test_the_curves_by_size_follow_the_formulas():
    curves = lines(size_chart(Bet(100, 66)))
    sizes = curves["MDF"]["x"]
    assert curves["MDF"]["y"] == approx([1 / (1 + size) for size in sizes])
    assert curves["Break-even folds"]["y"] == approx([size / (1 + size) for size in sizes])
    assert curves["Bluff share"]["y"] == approx([size / (1 + 2 * size) for size in sizes])


def test_folds_have_their_interval_and_a_name_stays_text():
    alpha, folds = folds_chart({"<b>A & B": [Point(size=2.0, fold=0.5, low=0.4, high=0.8)]})["data"]
    assert alpha["y"] == approx([size / (1 + size) for size in alpha["x"]])
    assert alpha["x"][-1] > 2
    assert (folds["name"], folds["x"], folds["y"]) == ("&lt;b>A &amp; B", [2.0], [0.5])
    assert folds["error_y"]["arrayminus"] + folds["error_y"]["array"] == approx([0.1, 0.3])


def test_progress_has_the_ev_lost_on_its_own_axis():
    chart = progress_chart([Stretch(20, "2026-01-01", 0.6, 0.04), Stretch(40, "2026-01-02", 0.8, None)])
    right, lost = lines(chart)["Answers right"], lines(chart)["EV lost, of the pot (right)"]
    assert (right["x"], right["y"], right.get("yaxis")) == ([20, 40], [0.6, 0.8], None)
    assert (lost["x"], lost["y"], lost["yaxis"]) == ([20, 40], [0.04, None], "y2")
    assert chart["layout"]["yaxis2"]["side"] == "right"
