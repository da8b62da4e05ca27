"""States and reports are stored as compressed JSON, with any pictures lifted out of it.

A packed state is its pictures, each on a line of its own, and then the compressed rest.
"""

import hashlib
from collections.abc import Iterable

from isal import isal_zlib

_PICTURE = b'"jpeg":"_9j_'
"""How a picture opens in JSON, as base64. No string can hold this, since its quotes are bare."""
_GAP = b"\0"
_LINE = b"+"
"""What opens a picture's line. A zlib stream opens with x."""


def pack(json: bytes) -> bytes:
    text, *rests = json.split(_PICTURE)
    cuts = [rest.partition(b'"') for rest in rests]
    body = isal_zlib.compress(_GAP.join([text, *(after for _, _, after in cuts)]))
    return join((picture for picture, _, _ in cuts), body)


def unpack(blob: bytes) -> bytes:
    pictures, body = split(blob)
    text, *afters = isal_zlib.decompress(body).split(_GAP)
    cuts = zip(pictures, afters, strict=True)
    return b"".join([text, *(b'%b%b"%b' % (_PICTURE, *cut) for cut in cuts)])


def join(lines: Iterable[bytes], body: bytes) -> bytes:
    return b"".join([*(b"%b%b\n" % (_LINE, line) for line in lines), body])


def split(blob: bytes) -> tuple[list[bytes], bytes]:
    lines, start = [], 0
    while blob.startswith(_LINE, start):
        end = blob.index(b"\n", start)
        lines.append(blob[start + 1 : end])
        start = end + 1
    return lines, blob[start:]


def digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
