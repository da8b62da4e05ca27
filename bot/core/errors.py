"""The one error that is meant for users."""


class Refusal(Exception):
    """A request that cannot be met. Its plain text names the cause and says what would work."""
