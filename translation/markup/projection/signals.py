"""The evidence that a stretch of the translation renders a tagged stretch of the source."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import cdist

from translation.markup.projection.alignment import Alignment, Matrix
from translation.markup.projection.wording import Kind, Wording
from translation.text.spans import Span

Gaps = NDArray[np.int64]
Signals = dict[str, NDArray[np.floating] | NDArray[np.bool_]]  # each has a value for every candidate

OPENERS, CLOSERS = "([{「『【«“‘", ")]}」』】»”’"
QUOTES = "「『«“‘„」』»”’\"'"
STOPS = ",、.。;:!?"
NOMINAL = (Kind.NAME, Kind.PREFIX, Kind.SUFFIX)
_SLIGHT = {Kind.SMALL: 0.3, Kind.PREFIX: 0.5, Kind.SUFFIX: 0.5, Kind.MARK: 0.2}
# How much of a sentence's meaning a word of each kind carries.
HEFT = np.array([_SLIGHT.get(kind, 1.0) for kind in Kind])


@dataclass(frozen=True)
class Candidates:
    alignment: Alignment
    tagged: Span  # in source words
    starts: Gaps
    ends: Gaps

    def only(self, chosen: NDArray[np.int64] | NDArray[np.bool_]) -> "Candidates":
        return Candidates(self.alignment, self.tagged, self.starts[chosen], self.ends[chosen])

    def total(self, by_word: NDArray[np.generic]) -> Matrix:
        sums = np.append(0, np.cumsum(by_word, dtype=float))
        return sums[self.ends] - sums[self.starts]

    @cached_property
    def inside(self) -> NDArray[np.bool_]:
        places = np.arange(len(self.alignment.source))
        return (self.tagged.start <= places) & (places < self.tagged.end)

    @property
    def source_text(self) -> str:
        return self.alignment.source.text_of(*self.tagged)

    @property
    def texts(self) -> list[str]:
        return list(map(self.alignment.target.text_of, self.starts.tolist(), self.ends.tolist()))


def signals(candidates: Candidates, hint: str = "") -> Signals:
    """Describe each candidate by the signals that the weights apply to.

    `hint` is the tagged stretch's own translation, where there is one.
    """
    found: Signals = {}
    for group in (_links, _neighbours, _compounds, _edges, _marks, _shape):
        found |= group(candidates)
    for name, likeness in candidates.alignment.likeness.items():
        found |= {f"{name}: {key}": value for key, value in _likeness(candidates, likeness).items()}
    if hint:
        echoes = cdist(candidates.alignment.target.folded, [hint], scorer=partial_ratio, processor=str.casefold)
        found["like its own translation"] = resemblance(hint, candidates.texts)
        found["verbatim"] = np.maximum(found["verbatim"], found["like its own translation"] == 1)
        found |= {f"own translation: {key}": value for key, value in _at_edges(candidates, echoes[:, 0] / 100).items()}
    return found


def resemblance(text: str, others: list[str]) -> Matrix:
    return cdist([text], others, scorer=Indel.normalized_similarity, processor=str.casefold)[0]


def _links(candidates: Candidates) -> Signals:
    alignment, inside = candidates.alignment, candidates.inside
    heft = HEFT[alignment.target.kinds]
    own, foreign = alignment.links[inside].sum(0), alignment.links[~inside].sum(0)
    kept, size = candidates.total(own * heft), candidates.total(heft)
    return {
        "links kept": kept / ((own * heft).sum() + 0.1),
        "links pure": kept / size,
        "links foreign": np.log1p(candidates.total(foreign * heft)),
        "links missing": np.log1p(candidates.total((1 - own - foreign).clip(0) * heft)),
    } | {f"links {key}": value for key, value in _at_edges(candidates, (own - foreign) * heft).items()}


def _likeness(candidates: Candidates, likeness: Matrix) -> Signals:
    alignment, inside = candidates.alignment, candidates.inside
    heft, source_heft = HEFT[alignment.target.kinds], HEFT[alignment.source.kinds[inside]]
    best = likeness[inside].max(0)
    lead = best - likeness[~inside].max(0, initial=0)
    bounds = np.stack([candidates.starts, candidates.ends], 1).ravel()
    covered = np.maximum.reduceat(np.pad(likeness[inside], ((0, 0), (0, 1))), bounds, axis=1)[:, ::2]
    return {
        "recall": source_heft @ covered / source_heft.sum(),
        "worst loss": ((likeness[inside].max(1, keepdims=True) - covered) * source_heft[:, None]).max(0),
        "precision": candidates.total(best * heft) / candidates.total(heft),
        "intruders": np.log1p(candidates.total((-lead).clip(0) * heft)),
    } | _at_edges(candidates, lead * heft)


def _at_edges(candidates: Candidates, by_word: Matrix) -> Signals:
    padded = np.pad(by_word, 1)
    return {
        "just inside": padded[candidates.starts + 1] + padded[candidates.ends],
        "just outside": padded[candidates.starts] + padded[candidates.ends + 1],
    }


def _neighbours(candidates: Candidates) -> Signals:
    """Compare each candidate's neighbours with the source's, since words next to a stretch tend to stay there."""
    links = np.pad(candidates.alignment.links, 3)
    start, end = candidates.tagged
    before, after = candidates.starts + 2, candidates.ends + 3
    near = links[start : start + 3].sum(0) + links[end + 3 : end + 6].sum(0)
    return {
        "same neighbours": links[start + 2, before] + links[end + 3, after],
        "swapped neighbours": links[start + 2, after] + links[end + 3, before],
        "same company": np.sum([near[before - step] + near[after + step] for step in range(3)], axis=0),
    }


def _compounds(candidates: Candidates) -> Signals:
    """Describe how each candidate cuts a run of Japanese nouns.

    A tag does so where the source's neighbours account for the rest.
    """
    source, target = candidates.alignment.source, candidates.alignment.target
    start, end = candidates.tagged
    modifiers = list(takewhile(lambda word: source.kinds[word] == Kind.NAME, range(start)[::-1][:2]))
    heads = list(takewhile(lambda word: source.kinds[word] == Kind.NAME, range(end, len(source))[:2]))
    claimed = candidates.alignment.links[modifiers + heads].sum(0)
    unclaimed = np.pad(1 - claimed, 1)
    in_run = np.isin(target.kinds_before, NOMINAL) & np.isin(target.kinds_after, NOMINAL) & target.is_japanese
    cuts_start, cuts_end = in_run[candidates.starts], in_run[candidates.ends]
    return {
        "cuts off a modifier": cuts_start * unclaimed[candidates.starts],
        "cuts off a head": cuts_end * unclaimed[candidates.ends + 1],
        "cuts off a modifier, as the source does": cuts_start & bool(modifiers),
        "cuts off a head, as the source does": cuts_end & bool(heads),
        "swallows a neighbour": np.log1p(candidates.total(claimed)),
    }


def _edges(candidates: Candidates) -> Signals:
    """Describe the gaps at each candidate's ends.

    Tags stand at some sorts of gap far more than at others, unless the source's do not.
    """
    source, target = candidates.alignment.source, candidates.alignment.target
    start, end = candidates.tagged
    first, last = target.kinds_after[candidates.starts], target.kinds_before[candidates.ends]
    before, after = target.kinds_before[candidates.starts], target.kinds_after[candidates.ends]
    source_first, source_last = source.kinds[start], source.kinds[end - 1]
    script = "Japanese" if target.is_japanese else "other"
    found: Signals = {}
    for kind in (Kind.PREDICATE, Kind.SMALL, Kind.MARK):
        name = kind.name.lower()
        found[f"{script}: starts with {name}"] = (first == kind) & (source_first != kind)
        found[f"{script}: ends with {name}"] = (last == kind) & (source_last != kind)
    for kind in (Kind.NAME, Kind.PREDICATE):
        name = kind.name.lower()
        found[f"{script}: follows {name}"] = (before == kind) & ~(target.is_japanese & (first == Kind.MARK))
        found[f"{script}: precedes {name}"] = (after == kind) & ~(target.is_japanese & (last == Kind.MARK))
    in_phrase = Kind.NAME in (source.kinds_before[start], source.kinds_after[end])
    joints = target.joints[[candidates.starts, candidates.ends]].sum(0, dtype=float)
    return found | {
        f"{script}: cuts a word": joints * (not source.joints[[start, end]].any()),
        f"{script}: beside a name, unlike the source": ((before == Kind.NAME) | (after == Kind.NAME)) & (not in_phrase),
        "drops an edge mark": ((first != Kind.MARK) & (source_first == Kind.MARK))
        | ((last != Kind.MARK) & (source_last == Kind.MARK)),
        "both open the text": (before == Kind.EDGE) & (start == 0),
        "both close the text": (after == Kind.EDGE) & (end == len(source)),
        "parts an affix from its word": (before == Kind.PREFIX)
        | (last == Kind.PREFIX)
        | (first == Kind.SUFFIX)
        | (after == Kind.SUFFIX),
    }


def _marks(candidates: Candidates) -> Signals:
    source, target = candidates.alignment.source, candidates.alignment.target
    tagged = source.folded[slice(*candidates.tagged)]

    def surplus(marks: str) -> Matrix:
        return candidates.total(among(target.folded, marks)) - among(tagged, marks).sum()

    opens, closes = among(["", *target.folded], OPENERS + "\"'"), among([*target.folded, ""], CLOSERS + "\"'")
    return {
        "unbalanced": (surplus(OPENERS) != surplus(CLOSERS)) | (surplus('"') % 2 == 1),
        "brackets differ": np.log1p(abs(surplus(OPENERS + CLOSERS + '"'))),
        "stops differ": np.log1p(abs(surplus(STOPS))),
        "dashes differ": np.log1p(abs(surplus("-–—→>|+"))),
        "fills brackets": opens[candidates.starts] & closes[candidates.ends],
    }


def among(words: list[str], marks: str) -> NDArray[np.bool_]:
    wanted = set(marks)
    return np.array([word in wanted for word in words])


def _shape(candidates: Candidates) -> Signals:
    source, target = candidates.alignment.source, candidates.alignment.target
    start, end = candidates.tagged
    sizes, source_sizes = _sizes(target), _sizes(source)
    ratio = np.log(candidates.total(sizes) / source_sizes[start:end].sum())
    expected = np.log((sizes.sum() + 30) / (source_sizes.sum() + 30))
    count = np.log(candidates.total(HEFT[target.kinds]) / HEFT[source.kinds[start:end]].sum())
    capitals = np.array([word[0].isupper() for word in target.words])
    is_capital = source.words[start][0].isupper()
    middles = (candidates.starts + candidates.ends) / len(target) - (start + end) / len(source)
    order = "across" if source.is_japanese != target.is_japanese else "along"
    return {
        "longer": (ratio - expected).clip(0),
        "shorter": (expected - ratio).clip(0),
        "more words": count.clip(0),
        "fewer words": (-count).clip(0),
        "same capital" if start else "same opening capital": capitals[candidates.starts] & is_capital,
        f"moved {order}": abs(middles) / 2,
        "verbatim": resemblance(candidates.source_text, candidates.texts) == 1,
    }


def _sizes(wording: Wording) -> NDArray[np.int64]:
    """Measure the words in UTF-8 bytes, since a kanji says about as much as three letters."""
    return np.array([len(word.encode(errors="replace")) for word in wording.words])
