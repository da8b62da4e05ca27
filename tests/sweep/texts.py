"""What people type, and what must never come back from it."""

import re

MARK = "||Q||"
"""Ends every name in the server, so that any reply which forgets to escape one is caught."""

HOSTILE = {
    "empty": " ",
    "huge": "Q" * 6000,
    "huge markup": "*_ " * 2000,
    "mentions": "@everyone <@{user}> <@&7> <#7> <t:7>",
    "markdown": f"{MARK} **Q** `Q`\n# Q\n> Q \\",
    "links": "[Q](https://q.invalid) https://q.invalid",
    "code": "'; DROP TABLE games;-- ../../Q {0.a} %s :1:end",
    "controls": "Q\x00\x1b[31m\r\u202eQ\u2066 שלום",
    "invisible": "\u200b\u200d\ufeff",
    "emoji": "👩‍👩‍👧‍👦🏳️‍🌈" * 5,
    "odd digits": "²",
    "foreign digits": "٣d٦, A٣ ①x ½",
    "long digits": "9" * 5000,
    "numbers": "-1e999 nan 1/0",
    "a guess": "Hush",
}

MARKUP = re.compile(
    r"\|\|Q|\*\*Q\*\* |`Q`|^[#>] Q\b|(?<!\\)\[Q\]|https://q\.|(?<!\\)(@everyone|<(@&|#|t:)7>)"
    r"|[\x00\x1b\u202e\u2066]",
    re.MULTILINE,
)
"""Text of a user's that Discord would style, link or turn round."""

OVERESCAPED = re.compile(r"\\\\\\\|Q")
ESCAPED = re.compile(r"\\\|Q")
"""Right in a message's text, and wrong in a label, where Discord shows the backslashes."""

FILES = {
    "empty": ("empty.csv", b""),
    "binary": ("../../Q.png", bytes(range(256)) * 8),
    "markup": (f"{MARK}.txt", "\n".join(list(HOSTILE.values())[3:]).encode()),
    "deep": ("deep.json", b"[" * 100_000),
}
