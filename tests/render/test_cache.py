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
