"""What a project's memories, and a document's own translations, offer for a sentence."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from revision.memories import searches, units
from revision.memories.models import Memory, StoredUnit
from revision.projects.configuration import require_language
from revision.projects.memories import attachments
from revision.projects.models import Disagreement, Discard, Membership, Project, Right, Sentence
from revision.projects.sentences import typed_text
from translation.formats.documents.base import Given
from translation.markup import chips
from translation.markup.breaches import breach_in
from translation.memory.chips import Tagging
from translation.memory.languages import compatible, normalise

if TYPE_CHECKING:
    from translation.memory.search import Match

EXACT = 100
MOST_RIVALS = 20  # exact matches that are weighed for a stand-in


class Offer(NamedTuple):
    match: "Match"
    memory: Memory
    text: str  # the match's translation, with the sentence's chips where its codes correspond
    has_tags: bool  # all that the sentence has, so it can be used as it is


def offers(member: Membership, sentence: Sentence, language: str) -> list[Offer]:
    """List a sentence's matches, best first, less those that were discarded."""
    member.require(Right.WORK)
    require_language(member.project, language)
    memories = [attachment.memory for attachment in attachments.of(member.project)]
    finder = Finder(member.project, memories, language, [sentence])
    return list(finder.offers(sentence, member.project.match_threshold))[: searches.MATCHES]


def tuid(sentence: Sentence, language: str) -> str:
    """Return the id of the memory unit that this sentence's translation becomes."""
    return f"orikaeshi-{sentence.pk}-{language}"


def digest(text: str) -> str:
    return hashlib.sha256(chips.plain(text).strip().encode()).hexdigest()


def given(sentence: Sentence, language: str) -> Given | None:
    return next((Given(*each) for tag, each in sentence.given.items() if compatible(tag, language)), None)


def _prevailing(exact: Sequence[Offer], language: str) -> list[Offer]:
    """Keep the exact matches that nothing outranks. They are given the newest first.

    The team's corrections outrank all others, and each outranks the earlier translations that it was preferred to.
    Within one unit, the very language that is wanted outranks its other regions.
    """
    in_language = [offer for offer in exact if normalise(offer.match.target.language) == normalise(language)]
    fitting = {offer.match.unit_id for offer in in_language}
    standing, overruled = [], set[str]()
    for offer in exact:
        if digest(offer.text) not in overruled and (offer in in_language or offer.match.unit_id not in fitting):
            standing.append(offer)
        overruled.update(set(units.prop_of(offer.match.unit, units.OVERRULES).split()) - {digest(offer.text)})
    corrected = (units.CORRECTED, units.CORRECTED_AND_APPROVED)
    return [offer for offer in standing if units.prop_of(offer.match.unit, units.ORIGIN) in corrected] or standing


class Finder:
    """Looks up sentences of one project in its memories, for one target language."""

    def __init__(
        self, project: Project, memories: Sequence[Memory], language: str, sentences: Sequence[Sentence]
    ) -> None:
        self._language, self._memories = language, {memory.pk: memory for memory in memories}
        self._searcher = searches.searcher(memories, project.source, language) if memories else None
        discards = Discard.objects.filter(sentence__in=sentences, language=language)
        self._discarded = set(discards.values_list("sentence", "digest"))
        self.disagreements: list[Disagreement] = []

    @classmethod
    def of_stand_ins(cls, project: Project, language: str, sentences: Sequence[Sentence]) -> "Finder":
        memories = [attachment.memory for attachment in attachments.of(project).filter(stands_in=True)]
        return cls(project, memories, language, sentences)

    def offers(self, sentence: Sentence, threshold: int, limit: int = searches.MATCHES) -> Iterator[Offer]:
        """Yield a sentence's matches, the best and then the newest first. There may be a few more than `limit`."""
        if self._searcher is None:
            return
        codes = Tagging(sentence.editable, sentence.codes)
        hidden = sum(sentence_id == sentence.pk for sentence_id, _ in self._discarded)
        matches = self._searcher.fuzzy(codes.source, threshold, limit + hidden + 1)
        rows = StoredUnit.objects.filter(pk__in=[match.unit_id for match in matches])
        homes = dict(rows.values_list("pk", "change__memory"))
        for match in matches:
            text = typed_text.one_line(codes.reused(match.source.segment, match.target.segment), self._language)
            text = text.replace("\0", "")
            is_own = match.score == EXACT and match.unit.attributes.get("tuid") == tuid(sentence, self._language)
            if match.unit_id in homes and not is_own and self._is_wanted(sentence, text):
                has_tags = not (codes.codes and breach_in(text, codes.codes))
                yield Offer(match, self._memories[homes[match.unit_id]], text, has_tags)

    def stand_in(self, sentence: Sentence) -> Offer | None:
        """Return an exact match, unless the file has a person's translation or the memories disagree.

        A disagreement is added to `disagreements`.
        """
        if (own := self.from_file(sentence)) and not own.is_machine:
            return None
        exact = _prevailing(list(self.offers(sentence, EXACT, MOST_RIVALS)), self._language)
        if len(texts := {offer.text for offer in exact}) > 1:
            place = {"sentence": sentence, "language": self._language, "revision": sentence.revision}
            self.disagreements.append(Disagreement(digests=sorted(map(digest, texts)), **place))
        return exact[0] if len(texts) == 1 and exact[0].has_tags else None

    def from_file(self, sentence: Sentence) -> Given | None:
        """Return the translation that came with the file.

        A person's stays when the source is revised, but a machine's does not.
        """
        found = given(sentence, self._language)
        if found and self._is_wanted(sentence, found.text) and not (found.is_machine and sentence.revision):
            return found
        return None

    def _is_wanted(self, sentence: Sentence, text: str) -> bool:
        return bool(chips.plain(text).strip()) and (sentence.pk, digest(text)) not in self._discarded
