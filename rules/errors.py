"""The one way in which anything is refused."""


class RuleError(Exception):
    """A refusal that changed nothing.

    The message is plain text for whoever asked: it names the cause and the way forward.
    """
