"""The log, on standard error, with no secret in it."""

import logging
import re
import time
from collections.abc import Iterable

HIDDEN = "[hidden]"
# An interaction's token is part of the address that answers it, and starts "interaction:" in
# base 64. Whoever has it can post as the bot for 15 minutes.
INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+|aW50ZXJhY3Rpb246[\w.-]+")


class DiscreetFormatter(logging.Formatter):
    """Hides secrets in the finished text, so that tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = INTERACTION_TOKEN.sub(rf"\1{HIDDEN}", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text


class Hourly(logging.Filter):
    """Lets the same line through once in each hour."""

    def __init__(self) -> None:
        super().__init__()
        self._hour, self._said = 0.0, set[str]()

    def filter(self, record: logging.LogRecord) -> bool:
        if (hour := time.time() // 3600) != self._hour:
            self._hour, self._said = hour, set()
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new


def start_logging(secrets: Iterable[str]) -> None:
    """Log our own news, and the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
