"""The three types of markup error of Du et al. (2010, section 6)."""

from collections import Counter
from enum import StrEnum

from translation.markup.codes import code_pairs, name_of
from translation.markup.fragments import is_well_formed, parse
from translation.markup.projection.wording import Kind, Wording
from translation.markup.segment import Element, Segment
from translation.text.spans import Span


class MarkupError(StrEnum):
    MISPLACED = "misplaced"  # type 1
    BROKEN = "broken"  # type 2: badly formed, lost, doubled or made up
    REFERENCE_ONLY = "reference_only"  # type 3: a fault of the corpus, not of the translation


def markup_errors(source: str, translation: str, reference: str) -> set[MarkupError]:
    """Find the types of markup error in a translation.

    All three texts are XML fragments. Broken markup is not also counted as misplaced.
    """
    original, translated, wanted = map(parse, (source, translation, reference))
    errors = {MarkupError.REFERENCE_ONLY} if has_reference_only_tags(original, wanted) else set()
    is_spoilt = bool(original.tags) and is_well_formed(source) and not is_well_formed(translation)
    if is_spoilt or not has_same_tags(original, translated) or len(translated.strays) > len(original.strays):
        errors.add(MarkupError.BROKEN)
    elif translated.tags and _is_misplaced(translated, wanted):
        errors.add(MarkupError.MISPLACED)
    return errors


def has_same_tags(one: Segment, other: Segment) -> bool:
    """Tell whether two segments have each tag equally often, in any order, with every pair still a pair."""
    ours, theirs = ([tag.markup for tag in segment.tags] for segment in (one, other))
    return Counter(ours) == Counter(theirs) and len(code_pairs(ours)) == len(code_pairs(theirs))


def has_reference_only_tags(source: Segment, reference: Segment) -> bool:
    """Tell whether the reference has a tag that its source lacks.

    Such a pair is no use for training. Only names count, since a link or a code may itself be localised.
    """
    names = [Counter(name_of(tag.markup) for tag in segment.tags) for segment in (source, reference)]
    return bool(names[1] - names[0])


def exactly_placed(translation: Segment, reference: Segment) -> int:
    """Count how many elements lie at the very characters where a reference with the same text has them."""
    places = [Counter((each.opening.markup, each.span) for each in side.elements) for side in (translation, reference)]
    return (places[0] & places[1]).total()


def _is_misplaced(translation: Segment, reference: Segment) -> bool:
    ours, theirs = (Wording.of(side.text, cuts={tag.offset for tag in side.tags}) for side in (translation, reference))
    has_same_text = "".join(translation.text.split()) == "".join(reference.text.split())
    anchors = _anchors(ours, theirs)

    def agree(element: Element, wanted: Element) -> bool:
        if has_same_text:
            return _letters(translation.text, element.span) == _letters(reference.text, wanted.span)
        return _sit_alike(ours.stretch(element.span), theirs.stretch(wanted.span), anchors)

    elements = translation.elements
    for wanted in reference.elements:
        namesakes = [each for each in elements if each.opening.markup == wanted.opening.markup]
        if namesakes and not any(agree(each, wanted) for each in namesakes):
            return True
    return False


def _letters(text: str, span: Span) -> list[int]:
    """Return a span's ends, counted without white space."""
    return [len("".join(text[:edge].split())) for edge in span]


def _anchors(ours: Wording, theirs: Wording) -> dict[int, int]:
    """Map the place of each full word that both texts have once, from their text to ours."""
    places = []
    for wording in (ours, theirs):
        counts = Counter(wording.folded)
        full = (wording.kinds != Kind.SMALL) & (wording.kinds != Kind.MARK)
        places.append({word: place for place, word in enumerate(wording.folded) if counts[word] == 1 and full[place]})
    return {places[1][word]: place for word, place in places[0].items() if word in places[1]}


def _sit_alike(ours: Span, theirs: Span, anchors: dict[int, int]) -> bool:
    """Tell whether two elements hold the same anchors, with the reference's two neighbours on the same sides."""
    if ours.start == ours.end and theirs.start < theirs.end:
        return False
    if any((their in range(*theirs)) != (our in range(*ours)) for their, our in anchors.items()):
        return False
    return anchors.get(theirs.start - 1, -1) < ours.start and anchors.get(theirs.end, ours.end) >= ours.end
