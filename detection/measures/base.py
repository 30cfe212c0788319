"""What a measure declares about itself, what it is given, and what the search asks of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from detection.languages import JAPANESE, Language
from detection.lexicon.classes import WordClasses
from detection.measures.opinion import ChatModel, Opinion
from detection.measures.reasons import Finding
from detection.syntax.tree import Subtree, Tree
from detection.verdicts import Reliability, Verdict
from translation.text.protected import Protector

if TYPE_CHECKING:
    from translation.encoder import Encoder

Need = Literal["thesaurus", "encoder"]


@dataclass
class RoundTrip:
    """One subtree, translated there and back."""

    tree: Tree
    subtree: Subtree
    text: str
    translation: str
    back_translation: str
    # Until `is_exact`, only the most that the score can be. Such a bound guides the search, and is never reported.
    score: float = 0.0
    is_exact: bool = True
    survival: Sequence[float] = ()  # for each of its phrases, the share of words that came back
    c_measure: float | None = None  # set, by `settle`, only where the score is another measure's
    findings: Sequence[Finding] = ()  # what in `text` to blame if it does not pass, if the measure gives reasons
    opinion: Opinion | None = None  # of a whole sentence, if the measure asks a chat model


class InstalledEncoder(NamedTuple):
    """The multilingual encoder, which is loaded only if a measure opens it."""

    signature: str
    open: Callable[[], "Encoder | None"]


@dataclass(frozen=True)
class Setting:
    """The languages that a measure judges between, and all that it may draw on."""

    classes: WordClasses = field(default_factory=WordClasses)
    protector: Protector = field(default_factory=Protector)
    source: Language = JAPANESE
    target: str = "en"
    encoder: InstalledEncoder | None = None
    threads: int = 0
    chat: ChatModel | None = None
    message: str = ""  # all that the sentences were taken from, for a chat model to read


class Measure(ABC):
    """A way to score round trips. Making one loads no model, so a web process may ask it anything but a score."""

    name: ClassVar[str]
    label: ClassVar[str]  # in English, and marked for translation
    gives_reasons: ClassVar[bool]  # it names the words at fault; otherwise the best cover decides the underlines
    score_is_c_measure: ClassVar[bool]
    asks_chat: ClassVar[bool] = False  # it sends the text to the setting's chat model
    failing_share: ClassVar[float] = 1.0  # of the threshold: a score between the two is unsure

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    @classmethod
    def verdict(cls, score: float, threshold: float) -> Verdict:
        """A score passes at or above the threshold."""
        return "passed" if score >= threshold else "unsure" if score >= threshold * cls.failing_share else "failed"

    @classmethod
    @abstractmethod
    def needs(cls, source: str, target: str) -> frozenset[Need]:
        """Return the optional parts without which it scores these languages less well."""

    @classmethod
    def knows_less(cls, source: str, target: str) -> bool:
        """Tell whether these languages get a fallback in place of the measure's own models."""
        return False

    @classmethod
    def reliability(cls, source: str, target: str) -> Mapping[Verdict, Reliability] | None:
        """Return how often each verdict went to a wrong translation, or None if that was never measured."""
        return None

    @property
    def models(self) -> dict[str, str]:
        """The version of everything that its results depend on, for the signature."""
        return {"parser": self.setting.source.signature, "lexicon": self.setting.classes.signature}

    @abstractmethod
    def bound(self, trips: Sequence[RoundTrip]) -> None:
        """Set each score, or an upper bound where the score itself is costly."""

    def review(self, wholes: Sequence[RoundTrip]) -> None:  # noqa: B027
        """Look again at whole sentences, all together and in order, once each has been scored."""

    @abstractmethod
    def settle(self, trips: Sequence[RoundTrip]) -> None:
        """Replace each bound with the score."""
