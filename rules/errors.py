"""The one way in which anything is refused."""

NO_LONGER_HERE = "That combatant is no longer here. See /encounter board."


class RuleError(Exception):
    """A refusal that changed nothing.

    The message is plain text for whoever asked: it names the cause and the way forward.
    """
