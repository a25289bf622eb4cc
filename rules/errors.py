"""The one way in which anything is refused."""

NO_LONGER_HERE = "That combatant is no longer here. See the newest board."


class RuleError(Exception):
    """A refusal that changed nothing.

    The message is plain text for whoever asked: it names the cause and the way forward. The code
    names the cause in snake_case, and stays the same when the message is reworded.
    """

    def __init__(self, message: str, *, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code
