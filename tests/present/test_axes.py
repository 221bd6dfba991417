import pytest

import calc
from calc.present import plot_pictures
from calc.present.chart import Chart
from calc.present.plots import Plot, Series


def plot(ys, **options):
    return Plot("t", "x", "y", [Series("s", range(len(ys)), ys)], **options)


@pytest.mark.parametrize(
    ("ys", "ticks"),
    [
        ([0.96, 4.2], [1, 1.5, 2, 3, 5]),
        ([1.1, 40], [1, 2, 5, 10, 20, 50]),
        ([1.18, 1.47], [1.15, 1.2, 1.25, 1.3, 1.35, 1.4, 1.45, 1.5]),
        ([1.09, 2208], [1, 10, 100, 1000, 10000]),
    ],
)
def test_a_log_axis_is_tight(ys, ticks):
    assert plot(ys, log_y=True).y_ticks() == ticks


@pytest.mark.parametrize("ys", [[], [0], [1], [0.3], [1e-20, 1e-20], [1e20], [1, 1e299]])
def test_any_log_axis_can_be_drawn(ys):
    low, high = plot(ys, log_y=True).y_ends()
    assert 0 < low < high
    assert "<img" in Chart(plot(ys, log_y=True)).picture()


def test_a_fixed_range_ignores_the_data():
    for ys in ([1, 2], [-50, 500]):
        assert plot(ys, y_range=(0, 95)).y_ticks() == [0, 20, 40, 60, 80]
        assert Chart(plot(ys, y_range=(0, 95))).plotly()["layout"]["yaxis"]["range"] == [0, 95]


@pytest.mark.parametrize("ends", [(2, 1), (0, 5), (1, float("nan")), (1,), "15", (1, None)])
def test_a_bad_range_is_refused(ends):
    with pytest.raises(calc.OddsError, match="y range"):
        plot([1], log_y=True, y_range=ends)


def test_bands_differ_and_a_standalone_picture_needs_no_style_sheet():
    bands = Plot("t", "x", "y", [Series(n, [1, 2], [3, 4], "band", low=[1, 2]) for n in "ab"])
    assert len({trace["fillcolor"] for trace in Chart(bands).plotly()["data"]}) == 2
    picture = plot_pictures.draw(bands)
    assert 'opacity="0.16"' in picture
    assert 'opacity="0.4"' in picture
    assert "<style" not in picture
