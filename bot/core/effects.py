"""What the heroes' deeds can do to a unit. Each system carries these out in its own terms."""

from enum import StrEnum


class Effect(StrEnum):
    STEADY = "steady"
    """Rally it, and give it +2 on morale until the next event."""
    SHAKE = "shake"
    """Make it check morale now."""
    HARM = "harm"
    """Take a tenth of its full strength, rounded up."""
    HEAL = "heal"
    """Give back a tenth of its full strength, rounded up."""
    FELL = "fell"
    """Take out its leader, unless that is the side's last."""
    EDGE = "edge"
    """Give it +2 to attack until the next event."""
    REINFORCE = "reinforce"
    """Bring a fresh, smaller unit of its kind onto the field."""
    REVEAL = "reveal"
    """Show its side's hidden enemies."""
