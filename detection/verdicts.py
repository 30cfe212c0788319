"""The verdicts that a sentence or a part of it can get, and how far each can be trusted."""

from typing import Literal, NamedTuple, get_args

Verdict = Literal["passed", "unsure", "failed", "unchecked"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
UNDERLINED: tuple[Verdict, ...] = ("failed", "unsure")  # the worse first


class Reliability(NamedTuple):
    """How many labelled translations got one verdict at the default threshold, and how many of those were wrong."""

    sentences: int
    wrong: int
