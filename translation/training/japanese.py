"""Training knows two things about Japanese and English in particular: fragments, and register."""

import random
import re

from translation.training.corpus import Pair

# Case particles, and how each puts a lone noun into English. Subject and object are marked by nothing.
PARTICLES = {
    "を": "{}",
    "が": "{}",
    "は": "{}",
    "も": "{} too",
    "に": "to {}",
    "へ": "to {}",
    "で": "in {}",
    "の": "of {}",
    "と": "with {}",
    "から": "from {}",
    "まで": "until {}",
    "より": "than {}",
    "には": "for {}",
    "では": "in {}",
    "について": "about {}",
    "として": "as {}",
    "によって": "by {}",
    "のために": "for {}",
}
_PARTICLE_WEIGHTS = [4 if particle in {"を", "が", "は", "に", "の", "で"} else 1 for particle in PARTICLES]
_NOUN_END = re.compile(r"[一-鿿ァ-ー]$")
_NOUN_GLOSS = re.compile(r"(?!(?:to|in|on|at|of|for|by|with) )[A-Za-z][A-Za-z' -]*(?<!ly)")
_POLITE = re.compile(r"です|でし[たょ]|ま[すせ]|まし[たてょ]|ください|下さい|ござい")
_CONVERSATION = re.compile(r"\b(?:I|me|my|we|us|our|you|your|let's|please|it's|that's)\b|[?!]", re.IGNORECASE)
_CASUAL_END = re.compile(r"[よねわぞぜさなの]。$")


def is_noun(japanese: str, english: str) -> bool:
    """Says whether a dictionary entry looks like a noun."""
    return bool(_NOUN_END.search(japanese) and _NOUN_GLOSS.fullmatch(english))


def fragment(japanese: str, english: str, chance: random.Random) -> Pair:
    """Returns a noun as a bunsetsu, such as 魚を, with its English."""
    [particle] = chance.choices(list(PARTICLES), _PARTICLE_WEIGHTS)
    return japanese + chance.choice([particle] * 9 + [particle + "、"]), PARTICLES[particle].format(english)


def is_casual(japanese: str, english: str) -> bool:
    """Says whether somebody is spoken to without です or ます. Narration in the plain form is not casual."""
    return not _POLITE.search(japanese) and bool(_CONVERSATION.search(english) or _CASUAL_END.search(japanese))
