"""Draws the sample shop's posters: a sun over two ridges, small enough to live in a seed."""

import colorsys
import math
import random
import struct
import zlib
from base64 import b64encode

WIDTH, HEIGHT = 200, 264
SKY, SUN, FAR_RIDGE, NEAR_RIDGE = range(4)


def poster(name: str) -> str:
    """A PNG as a data address. The same name gives the same picture."""
    rng = random.Random(name)
    hue, sun_x, sun_y, radius = rng.random(), rng.randrange(60, 140), rng.randrange(70, 120), rng.randrange(28, 46)
    shades = [(hue, 0.74, 0.45), (hue + 0.45, 0.92, 0.9), (hue + 0.04, 0.46, 0.38), (hue + 0.08, 0.22, 0.4)]
    palette = bytes(round(255 * part) for shade in shades for part in colorsys.hls_to_rgb(*shade))
    far, near = rng.uniform(0, 6), rng.uniform(0, 6)

    def color(x: int, y: int) -> int:
        if y > 212 + 14 * math.sin(x / 46 + near):
            return NEAR_RIDGE
        if y > 160 + 22 * math.sin(x / 38 + far):
            return FAR_RIDGE
        return SUN if math.hypot(x - sun_x, y - sun_y) < radius else SKY

    rows = b"".join(bytes([0, *(color(x, y) for x in range(WIDTH))]) for y in range(HEIGHT))
    chunks = {
        b"IHDR": struct.pack(">2I5B", WIDTH, HEIGHT, 8, 3, 0, 0, 0),  # a byte per pixel, from a palette
        b"PLTE": palette,
        b"IDAT": zlib.compress(rows, 9),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )
    return "data:image/png;base64," + b64encode(png).decode()
