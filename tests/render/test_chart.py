import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.core.scene.chart import ChartScene, Moment, Plot, Series
from bot.render import alt, draw, theme


def chart(*plots, moments=()):
    return ChartScene("Harrow", "Month 2", "Month", plots, tuple(moments))


def opened(scene):
    return Image.open(io.BytesIO(draw(scene).data)).convert("RGB")


def test_its_alt_text_gives_the_ends_the_extremes_and_the_moments():
    gold = Plot("Treasury", (Series("Harrow", ((0, 1200), (1, -50), (2, 300))),))
    assert draw(chart(gold, moments=[Moment(1, "Plague!")])).alt == (
        "Harrow. Month 2. Chart from month 0 to 2. "
        "Treasury: Harrow from 1,200 to 300, lowest -50. Month 1: Plague."
    )


def test_a_value_is_drawn_in_proportion_and_only_the_first_style_is_unbroken():
    heights = {0: 300, 1: 200, 2: 100}
    lines = (Series(f"Side {style}", ((0, y), (9, y)), style) for style, y in heights.items())
    image = opened(chart(Plot("Level", tuple(lines))))
    rows, cover = [], []
    for style in heights:
        fill = theme.livery(style).fill
        counts = [
            sum(image.getpixel((x, y)) == fill for x in range(600, 900))
            for y in range(image.height)
        ]
        rows.append(counts.index(max(counts)))
        cover.append(max(counts))
    assert rows[1] - rows[0] == pytest.approx(rows[2] - rows[1], abs=4) and rows[0] < rows[1]
    assert cover[0] == 300 and 300 > cover[1] > cover[2] > 0


values = st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=30)
series = st.builds(
    Series, st.text(max_size=60), values.map(lambda v: tuple(enumerate(v))), st.integers(0, 5)
)
plots = st.builds(Plot, st.text(max_size=60), st.lists(series, min_size=1, max_size=4).map(tuple))
moments = st.lists(st.builds(Moment, st.integers(0, 40), st.text(max_size=300)), max_size=9)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(plots, min_size=1, max_size=2), moments)
def test_any_figures_and_names_make_a_chart(plots, moments):
    picture = draw(chart(*plots, moments=sorted(moments, key=lambda each: each.at)))
    assert Image.open(io.BytesIO(picture.data)).width == 1000
    assert len(picture.alt) <= alt.LIMIT
