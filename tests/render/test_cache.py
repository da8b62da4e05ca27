"""Caches stay within their bytes."""

from PIL import Image

from bot.render.cache import kept


def test_the_oldest_image_goes_when_the_bytes_run_out():
    @kept(megabytes=1)
    def square(shade, side=300):
        return Image.new("RGB", (side, side), shade), shade

    first, second, third = square(1), square(2), square(3)
    assert square(3) is third and square(2) is second
    assert square(1) is not first
    assert square(1, 600) is not square(1, 600)


def test_what_a_key_holds_counts_too():
    @kept(megabytes=1)
    def boxed(picture):
        return [len(picture)]

    first = boxed(b"a" * 600_000)
    assert boxed(b"a" * 600_000) is first
    boxed(b"b" * 600_000)
    assert boxed(b"a" * 600_000) is not first


def test_functions_that_share_a_cache_share_its_bytes_but_not_their_results():
    shared = kept(megabytes=1)
    red, blue = (shared(lambda n, c=c: Image.new("RGB", (n, n), c)) for c in ("red", "blue"))
    first = red(400)
    assert red(400) is first and blue(400).getpixel((0, 0)) == (0, 0, 255)
    assert red(400) is not first


def test_what_is_still_wanted_outlasts_what_is_newer():
    @kept(megabytes=1)
    def square(shade):
        return Image.new("RGB", (300, 300), shade)

    first, second = square(1), square(2)
    assert square(1) is first
    square(3)
    assert square(1) is first and square(2) is not second
