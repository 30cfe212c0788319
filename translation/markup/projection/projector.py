"""Putting a source's tags on its translation, whose text stays as it is."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from translation.encoder import Encoder
from translation.markup.codes import Key, half_of, has_fixed_order
from translation.markup.projection.alignment import Alignment, align
from translation.markup.projection.layout import Layout
from translation.markup.projection.wording import Wording
from translation.markup.segment import Segment, Tag
from translation.text.protected import Protector
from translation.text.spans import Span, trimmed

LONGEST_ALIGNED = 8000  # characters; aligning takes memory as the square of the length

PhraseTranslator = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class Projector:
    encoder: Encoder | None = None
    protector: Protector = field(default_factory=Protector)

    def project(
        self, sources: Sequence[Segment], translations: Sequence[str], translate: PhraseTranslator | None = None
    ) -> list[Segment]:
        """Place each source's tags in its plain translation.

        Without the encoder, `translate` is asked for each tagged phrase alone, to help find it.
        """
        pairs = list(zip(sources, translations, strict=True))
        placed = {pair: _without_alignment(*pair) for pair in pairs}
        hard = [pair for pair, segment in placed.items() if segment is None]
        phrases = _phrases(source for source, _ in hard) if translate and not self.encoder else []
        hints = dict(zip(phrases, translate(phrases), strict=True)) if translate and phrases else {}
        for (source, text), alignment in zip(hard, self.alignments(hard), strict=True):
            gaps = Layout(alignment, hints).tags(source.root, Span(0, len(alignment.target)))
            laid = Segment(text, _halves_in_order(source, _at_offsets(gaps, alignment)))
            placed[source, text] = laid if _fixed(laid) == _fixed(source) else _in_proportion(source, text)
        return [segment for pair in pairs if (segment := placed[pair])]

    def alignments(self, pairs: Sequence[tuple[Segment, str]]) -> Iterable[Alignment]:
        return align([self._wordings(*pair) for pair in pairs], self.encoder)

    def _wordings(self, source: Segment, translation: str) -> tuple[Wording, Wording]:
        """Split both texts into words. No tag goes inside a URL or the like, unless it does in the source."""
        cuts = {tag.offset for tag in source.tags}
        protected = self.protector.find(source.text)
        opened = {span.of(source.text) for span in protected if any(span.start < cut < span.end for cut in cuts)}
        whole = [span for span in self.protector.find(translation) if span.of(translation) not in opened]
        intact = [span for span in protected if span.of(source.text) not in opened]
        return Wording.of(source.text, intact, cuts), Wording.of(translation, whole)


def _without_alignment(source: Segment, text: str) -> Segment | None:
    """Place the tags directly where there is nothing to align, or too much. Otherwise return None."""
    if text == source.text:
        return Segment(text, source.tags)
    ends = {0: 0, len(source.text): len(text)}
    if all(tag.offset in ends for tag in source.tags):
        return Segment(text, tuple(tag._replace(offset=ends[tag.offset]) for tag in source.tags))
    if not (source.text.strip() and text.strip()) or len(source.text) * len(text) > LONGEST_ALIGNED**2:
        return _in_proportion(source, text)
    return None


def _in_proportion(source: Segment, text: str) -> Segment:
    edges = [0, *(edge for word in Wording.of(text).spans for edge in word), len(text)]
    offsets = (edges[bisect_left(edges, tag.offset * len(text) // len(source.text))] for tag in source.tags)
    return Segment(text, tuple(tag._replace(offset=offset) for tag, offset in zip(source.tags, offsets, strict=True)))


def _fixed(segment: Segment) -> list[str]:
    return [tag.markup for tag in segment.tags if has_fixed_order(tag.markup)]


def _phrases(sources: Iterable[Segment]) -> list[str]:
    tagged = (
        (source.text, trimmed(source.text, each.span).of(source.text)) for source in sources for each in source.elements
    )
    return list(dict.fromkeys(phrase for text, phrase in tagged if phrase not in ("", text.strip())))


def _at_offsets(gaps: Iterable[tuple[int, Tag]], alignment: Alignment) -> list[tuple[int, Tag]]:
    """Turn each tag's gap into an offset.

    Within a gap, a tag keeps white space on the side where it had it, and otherwise outside its pair.
    """
    source, target = alignment.source, alignment.target
    placed = []
    offset = 0
    for gap, tag in gaps:
        old, new = source.gaps[source.gap_at(tag.offset)], target.gaps[gap]
        before, after = tag.offset - old.start, old.end - tag.offset
        if before and after:
            wanted = min(new.start + before, new.end)
        elif before or after:
            wanted = new.end if before else new.start
        elif (tag.offset, gap) in ((0, 0), (len(source.text), len(target))):
            wanted = new.end if gap else new.start
        else:
            wanted = new.end if tag.role == "open" else new.start
        offset = max(offset, wanted)
        placed.append((offset, tag))
    return placed


def _halves_in_order(source: Segment, placed: list[tuple[int, Tag]]) -> tuple[Tag, ...]:
    """Put each <bpt> before its <ept>.

    Codes that overlap another pair were placed one by one, so they may have passed each other.
    """
    keys = {tag: half_of(tag.markup)[0] for tag in source.tags if tag.role == "alone"}
    waiting: dict[Key | None, deque[Tag]] = defaultdict(deque)
    for tag in source.tags:
        waiting[keys.get(tag)].append(tag)
    return tuple((waiting[keys[tag]].popleft() if keys.get(tag) else tag)._replace(offset=at) for at, tag in placed)
