"""The unit that speed targets are set in, so that they hold on fast and slow machines alike."""

import random
import time
from io import BytesIO

from PIL import Image


def yardstick() -> float:
    """Time, in CPU seconds, Pillow saving 800 by 800 pixels of noise as a PNG: the median of 5."""
    image = Image.frombytes("RGB", (800, 800), random.Random(0).randbytes(800 * 800 * 3))
    times = []
    for _ in range(5):
        start = time.thread_time()
        image.save(BytesIO(), format="PNG")
        times.append(time.thread_time() - start)
    return sorted(times)[2]
