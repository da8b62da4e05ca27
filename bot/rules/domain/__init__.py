"""What realms, campaigns and sieges share: a server's games, which outlive its battles."""

from bot.rules.domain.ledger import Exact, Ledger, amount
from bot.rules.domain.marching import Billets, Column, Homecoming, Levy, Returned, Theatre
from bot.rules.domain.state import Domain

__all__ = [
    "Billets",
    "Column",
    "Domain",
    "Exact",
    "Homecoming",
    "Ledger",
    "Levy",
    "Returned",
    "Theatre",
    "amount",
]
