"""Reading typed dice. What could be meant in two ways is refused, never guessed at."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from bot.core.errors import Refusal
from bot.core.notation.expression import (
    Brackets,
    Expression,
    Negative,
    Operation,
    Pool,
    Selection,
    Term,
)

TEXT_LIMIT = 200
DICE_LIMIT = 100
SIDES_LIMIT = 1000

_ADVICE = "Try 1d20+5, 4d6k3, 1d20 adv or 2d6 with a label after it."

_PARSER = Lark(
    r"""
    start: sum [LABEL]
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product (TIMES | OVER) signed -> operation
    ?signed: operand | MINUS operand -> negative
    ?operand: atom | atom EDGE -> edged
    ?atom: pool | NUMBER -> number | "(" sum ")" -> brackets
    pool: [NUMBER] _D (NUMBER | PERCENT) [EXPLODE] [SELECT]

    NUMBER: /[0-9]+/
    _D: /d(?=\s*[0-9%])/i
    PERCENT: "%"
    EXPLODE: "!"
    SELECT: /(k[hl]?|d[hl])\s*[0-9]+|[kd][hl]\b/i
    EDGE: /(with\s+)?(adv(antage)?|dis(adv(antage)?)?)\b/i
    PLUS: "+"
    MINUS: /[-−–]/
    TIMES: /[*×]|x(?![^\W\d])|x(?=d[0-9%])/i
    OVER: /[\/÷]/
    // Tried last, and only after a space, so that 4d6zz is a mistake and not 4d6 labelled zz.
    LABEL.-1: /(?<=\s)\S.*|#.*/
    %ignore " "
    """,
    parser="lalr",
)

_SIGNS = {"PLUS": "+", "MINUS": "-", "TIMES": "×", "OVER": "/"}

_MORE_DICE = re.compile(
    r"""
      ^\W*\d                                            # 1d20 5, 1d20 >15
    | ^[!%)] | ^[dk]\b(?!['’])                          # 3d6! !, 4d6 k
    | ^(?!ac|dc)[a-z]{1,3}[<>=]?\d                      # 4d6 r1, as other bots have it
    | (\b|\d)d[\d%]                                     # 2d6 fire and 1d6 cold
    | ([-+*/−–×÷]|\b(x|plus|minus|times))\s*\(?\d       # 1d20 attack +5
    | \b(adv|dis)\b | \bwith\ (dis)?advantage\b         # 1d20 attack adv
    | ^\W*(dis)?advantage\b                             # 1d20 (advantage)
    | \b(keep|drop)\ (the\ )?(high|low|\d)              # 4d6 drop lowest
    """,
    re.IGNORECASE | re.VERBOSE,
)


@lru_cache(maxsize=1024)
def parse(text: str, low_wins: bool = False) -> Expression:
    """Read dice and their label. A label that looks like more of the roll must start with #.

    With `low_wins`, as in a roll-under check, advantage keeps the lower die.
    """
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"A roll can have up to {TEXT_LIMIT} characters, with its label.")
    text = " ".join(text.split())
    try:
        tree = _PARSER.parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise Refusal(f"The roll “{text}” is unfinished. {_ADVICE}") from error
        raise Refusal(f"“{text[error.pos_in_stream :]}” is not dice. {_ADVICE}") from error
    edges = list(tree.scan_values(lambda leaf: isinstance(leaf, Token) and leaf.type == "EDGE"))
    try:
        return _Builder(edges, low_wins).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    """Build an expression, with a method for each rule of the grammar.

    An edge (adv or dis) belongs to the roll's d20 wherever it stands, as in "1d20+1d4 adv".
    """

    def __init__(self, edges: list[Token], low_wins: bool) -> None:
        super().__init__()
        self.edges = edges
        self.low_wins = low_wins
        self.pools: list[Pool] = []

    def start(self, term: Term, label: Token | None) -> Expression:
        d20s = [pool for pool in self.pools if pool.sides == 20]
        if self.edges and (len(self.edges) > 1 or d20s != [Pool(1, 20)]):
            raise Refusal("Give adv or dis once, in a roll with one plain d20: 1d20+5 adv.")
        if not self.pools:
            raise Refusal(f"That roll has no dice in it. {_ADVICE}")
        if sum(pool.count for pool in self.pools) > DICE_LIMIT:
            raise Refusal(f"A roll can have up to {DICE_LIMIT} dice.")
        return Expression(term, _label(label or ""))

    def operation(self, left: Term, sign: Token, right: Term) -> Term:
        if sign.type == "OVER" and not (isinstance(right, int) and right):
            raise Refusal("Divide by a plain number from 1 up, as in 1d6/2. It rounds down.")
        return Operation(left, _SIGNS[sign.type], right)

    def negative(self, _sign: Token, term: Term) -> Term:
        return Negative(term)

    def edged(self, term: Term, _edge: Token) -> Term:
        return term

    def number(self, digits: Token) -> Term:
        return int(digits)

    def brackets(self, term: Term) -> Term:
        return Brackets(term)

    def pool(self, count: str | None, sides: str, explode: str | None, select: str | None) -> Term:
        pool = Pool(int(count or 1), 100 if sides == "%" else int(sides), bool(explode))
        if not pool.count:
            raise Refusal(f"Roll at least one die, as in 1d{sides}.")
        if not 1 <= pool.sides <= SIDES_LIMIT:
            raise Refusal(f"A die has 1 to {SIDES_LIMIT} sides.")
        if pool.explodes and pool.sides == 1:
            raise Refusal("A d1 would explode for ever. Use a bigger die, as in 3d6!")
        if select:
            pool = replace(pool, selection=_selection(select.lower(), pool.count))
        self.pools.append(pool)
        if self.edges and pool.sides == 20:
            highest = bool(re.search("dis", self.edges[0], re.IGNORECASE)) == self.low_wins
            return Pool(2, 20, selection=Selection(keep=True, highest=highest, dice=1))
        return pool


def _selection(typed: str, count: int) -> Selection:
    keep = typed.startswith("k")
    dice = int(typed.lstrip("kdhl") or 1)
    if not 1 <= dice <= (count if keep else count - 1):
        raise Refusal(
            f"“{typed}” does not fit a roll of {count}. Keep or drop some of the dice, "
            "as in 4d6k3 or 4d6dl1."
        )
    return Selection(keep, "l" not in typed, dice)


def _label(typed: str) -> str:
    if typed.startswith("#"):
        return typed[1:].strip()
    # Folded, so that full-width signs and digits are seen for what they are.
    if _MORE_DICE.search(unicodedata.normalize("NFKC", typed)):
        raise Refusal(
            f"“{typed}” looks like more of the roll. Put all the dice first, joined by + or -, "
            "or start the label with #."
        )
    return str(typed)
