"""Invitations, participants and other programs carry a secret in their address, which must never reach a log."""

import logging
import re

# Each secret is one long step of a path, or the value of a query. The names of source files are spared.
_SECRET = re.compile(r"(?<=[/=])(?![\w.-]+\.(?:py|html)\b)[\w.-]{22,}", re.ASCII)


class SecretlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[hidden]", super().format(record))
