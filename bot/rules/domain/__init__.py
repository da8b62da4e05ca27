"""What realms, campaigns and sieges share: a server's games, which outlive its battles."""

from bot.rules.domain.ledger import Exact, Ledger, amount
from bot.rules.domain.marching import Billets, Column, Homecoming, Host, Levy, Returned
from bot.rules.domain.state import Domain

__all__ = [
    "Billets",
    "Column",
    "Domain",
    "Exact",
    "Homecoming",
    "Host",
    "Ledger",
    "Levy",
    "Returned",
    "amount",
]
