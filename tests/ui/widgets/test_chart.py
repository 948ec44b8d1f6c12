from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from ashroad.ui.theme import colour
from ashroad.ui.widgets.chart import LineChart, Series, spread, ticks


@given(st.integers(-(10**6), 10**6), st.integers(0, 10**6))
def test_a_few_ticks_enclose_any_values(low, span):
    marks = ticks(low, low + span)
    assert marks[0] <= low <= low + span <= marks[-1]
    assert 2 <= len(marks) <= 7


@given(st.lists(st.integers(0, 200), max_size=10).map(sorted))
def test_names_are_kept_apart_and_within_bounds(wanted):
    placed = spread(wanted, 15, 10, 190)
    assert all(10 <= y <= 190 for y in placed)
    assert all(b - a >= 15 for a, b in pairwise(placed))


def test_a_long_line_is_thinned_but_keeps_its_ends(qtbot):
    chart = LineChart("Chart")
    qtbot.addWidget(chart)
    chart.resize(600, 200)
    chart.set_series(
        [Series("A", "accent", [(n, n) for n in range(5000)])], [f"Step {n}" for n in range(5000)]
    )
    points = [spot for spot in chart.spots() if not spot.text]
    assert len(points) < 30
    assert (points[0].tip, points[-1].tip) == ("A: 0\nStep 0", "A: 4,999\nStep 4999")
    assert chart.grab().toImage().pixelColor(points[-1].rect.center()) == colour("accent")
