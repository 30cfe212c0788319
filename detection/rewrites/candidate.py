"""An edit on trial, and the rules that say whether it helps."""

from dataclasses import dataclass

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.verdicts import VERDICTS, Verdict

# The models misread an idiom or a word of jargon, and prefer its literal translation, so they cannot overrule these.
VOUCHED_FOR = ("glossary", "jargon", "accepted", "name")
LEAST_CONFIDENCE = 0.7  # a less confident edit is a dictionary's guess at the sense
# What an edit must gain before it is offered.
FOR_A_COMMA = 0.2
FOR_A_GUESS = 0.3
FOR_A_CUT = 0.1  # this only ranks it lower: the screen overrates short sentences
FOR_A_REWORDING = -0.1  # the estimate is too rough to rule out one that is this close
# Where nothing is known to be wrong, or the words are known to be hard, an edit need only do no harm.
FOR_AN_ALTERNATIVE = -0.3


@dataclass(eq=False)
class Candidate:
    original: Original
    edit: Edit
    text: str
    translation: str = ""
    is_changed: bool = False  # its translation differs from the sentence's
    gain: float = 0.0  # how much better than the old translation the screen finds its own
    back_translation: str = ""
    c_measure: float = 0.0
    score: float | None = None  # from its round trip
    verdict: Verdict = "unchecked"

    @property
    def is_vouched_for(self) -> bool:
        return self.edit.origin in VOUCHED_FOR or self.edit.confidence == 1

    @property
    def is_guess(self) -> bool:
        return self.edit.confidence < LEAST_CONFIDENCE

    @property
    def benefit(self) -> float:
        return self.gain + (0.0 if self.score is None else self.score - self.original.analysis["score"])

    @property
    def least_benefit(self) -> float:
        original = self.original
        if self.edit.origin == "comma":
            return FOR_A_COMMA
        if original.selection:
            return FOR_AN_ALTERNATIVE
        if self.is_guess:
            return FOR_A_GUESS
        is_wanted = original.analysis["verdict"] == "passed" or self.edit.origin == "chat"
        is_plainer = self.is_vouched_for and original.is_in_focus(self.edit.span)
        return FOR_AN_ALTERNATIVE if is_wanted or is_plainer else FOR_A_REWORDING

    @property
    def helps(self) -> bool:
        """Tell whether to offer it, once it has had its round trip. A name need only come through."""
        if self.edit.origin == "name":
            return self.edit.replacement in self.translation
        before = self.original.analysis
        is_no_worse = VERDICTS.index(self.verdict) <= VERDICTS.index(before["verdict"])
        # With no gain to go by, the round trip alone must show that a sentence which does not pass got better.
        if self.edit.origin == "comma" or (not self.gain and before["verdict"] != "passed"):
            is_no_worse = is_no_worse and (self.score or 0) > before["score"]
        return is_no_worse and self.benefit > self.least_benefit

    @property
    def merit(self) -> float:
        """Rank a candidate by its benefit. Plain words for hard ones come early, and a comma or a guess late."""
        handicap = FOR_A_COMMA * (self.edit.origin == "comma") + FOR_A_GUESS * self.is_guess
        handicap += FOR_A_CUT * (self.edit.origin in ("split", "shorten"))
        return self.benefit - handicap + 0.1 * self.is_vouched_for + 0.01 * self.edit.confidence
