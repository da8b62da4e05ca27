"""A realm that raises kingdom armies, pays for them and sends them to war."""

from bot.rules.realm import war
from bot.rules.realm.state import Realm, Regiment

__all__ = ["Realm", "Regiment", "war"]
