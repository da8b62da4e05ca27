"""States and reports are stored as compressed JSON."""

import zlib


def pack(json: bytes) -> bytes:
    return zlib.compress(json)


def unpack(blob: bytes) -> bytes:
    return zlib.decompress(blob)
