"""What a project's memories, and a document's own translations, offer for a sentence."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from revision.memories import searches
from revision.memories.models import Memory, StoredUnit
from revision.projects.configuration import require_language
from revision.projects.memories import attachments
from revision.projects.models import Discard, Membership, Project, Right, Sentence
from revision.projects.sentences import typed_text
from translation.formats.documents.base import Given
from translation.markup import chips
from translation.markup.breaches import breach_in
from translation.memory.chips import Tagging
from translation.memory.languages import compatible

if TYPE_CHECKING:
    from translation.memory.search import Match

EXACT = 100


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


class Finder:
    def __init__(
        self, project: Project, memories: Sequence[Memory], language: str, sentences: Sequence[Sentence]
    ) -> None:
        self._language, self._memories = language, {memory.pk: memory for memory in memories}
        self._searcher = searches.searcher(memories, project.source, language) if memories else None
        discards = Discard.objects.filter(sentence__in=sentences, language=language)
        self._discarded = set(discards.values_list("sentence", "digest"))

    @classmethod
    def of_stand_ins(cls, project: Project, language: str, sentences: Sequence[Sentence]) -> "Finder":
        memories = [attachment.memory for attachment in attachments.of(project).filter(stands_in=True)]
        return cls(project, memories, language, sentences)

    def offers(self, sentence: Sentence, threshold: int) -> Iterator[Offer]:
        if self._searcher is None:
            return
        codes = Tagging(sentence.editable, sentence.codes)
        hidden = sum(sentence_id == sentence.pk for sentence_id, _ in self._discarded)
        matches = self._searcher.fuzzy(codes.source, threshold, searches.MATCHES + hidden + 1)
        units = StoredUnit.objects.filter(pk__in=[match.unit_id for match in matches])
        homes = dict(units.values_list("pk", "change__memory"))
        for match in matches:
            text = typed_text.one_line(codes.reused(match.source.segment, match.target.segment), self._language)
            text = text.replace("\0", "")
            is_own = match.score == EXACT and match.unit.attributes.get("tuid") == tuid(sentence, self._language)
            if match.unit_id in homes and not is_own and self._is_wanted(sentence, text):
                has_tags = not (codes.codes and breach_in(text, codes.codes))
                yield Offer(match, self._memories[homes[match.unit_id]], text, has_tags)

    def stand_in(self, sentence: Sentence) -> Offer | None:
        """Return an exact match, unless the memories disagree or the file has a person's translation."""
        if (own := self.from_file(sentence)) and not own.is_machine:
            return None
        exact = list(self.offers(sentence, EXACT))
        return exact[0] if len({offer.text for offer in exact}) == 1 and exact[0].has_tags else None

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
