"""What a sentence says in a target language now: its correction if there is one, and otherwise its translation."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects

from revision.projects.models import Correction, Sentence, Translation


class Rendition(NamedTuple):
    sentence: Sentence
    language: str
    machine: Translation | None  # only if it is of the latest revision
    latest_correction: Correction | None

    @property
    def correction(self) -> Correction | None:
        return self.latest_correction if self.latest_correction and self.latest_correction.text else None

    @property
    def text(self) -> str | None:
        return chosen.text if (chosen := self.correction or self.machine) else None

    @property
    def editable(self) -> str | None:
        """Return the text with its chips."""
        return chosen.tagged or chosen.text if (chosen := self.correction or self.machine) else None

    @property
    def origin(self) -> str | None:
        """Return `person` for a correction, and otherwise the translation's origin."""
        return "person" if self.correction else self.machine.origin if self.machine else None

    @property
    def revision(self) -> int:
        return (self.correction or self.sentence).revision

    @property
    def is_outdated(self) -> bool:
        """Tell whether the source has changed since it was corrected."""
        return self.revision != self.sentence.revision

    def is_stale(self, digest: str) -> bool:
        """Tell whether it was made with other settings. An approved stand-in is never stale."""
        if self.machine is None:
            return False
        is_settled = self.machine.origin == Translation.Origin.MEMORY and self.sentence.state == Sentence.State.APPROVED
        return self.machine.setup != digest and not is_settled

    @property
    def digest(self) -> str:
        """Return a short code that changes whenever the text does."""
        return hashlib.sha256((self.editable or "").encode()).hexdigest()[:12]


def digest_of(sentence: Sentence, languages: Iterable[str]) -> str:
    """Return a code that changes whenever one of a sentence's translations does."""
    return joined_digests(rendition(sentence, language).digest for language in languages)


def joined_digests(digests: Iterable[str]) -> str:
    return ".".join(sorted(digests))


def is_untranslated(languages: Iterable[str]) -> Q:
    """Select the sentences that have no text in one of these languages."""
    return Q(*(~Q(Exists(_machine(each))) & ~Q(Exists(_corrections([each]))) for each in languages), _connector=Q.OR)


def is_outdated(languages: Iterable[str]) -> Q:
    """Select the sentences that were revised after they were corrected in one of these languages."""
    return Q(Exists(_corrections(languages).exclude(revision=OuterRef("revision"))))


def is_fresh(digest: str) -> Q:
    """Select the sentences that have a translation made with these settings, which are those of one language.

    An index answers this alone, so it comes before any test that has to read the translation's long row.
    """
    return Q(Exists(Translation.objects.filter(sentence=OuterRef("pk"), revision=OuterRef("revision"), setup=digest)))


def is_stale(digests: Mapping[str, str], *, in_use: bool = False) -> Q:
    """Select the sentences whose translation into one of these languages was made with other settings.

    With `in_use`, a translation that a person has corrected does not count.
    """
    stale = {language: ~is_fresh(digest) & Q(Exists(_machine(language))) for language, digest in digests.items()}
    for language in stale:  # as in `Rendition.is_stale`
        stands_in = Exists(_machine(language).filter(origin=Translation.Origin.MEMORY))
        stale[language] &= ~Q(stands_in, state=Sentence.State.APPROVED)
    if in_use:
        stale = {language: test & ~Q(Exists(_corrections([language]))) for language, test in stale.items()}
    return Q(*stale.values(), _connector=Q.OR)


def _machine(language: str) -> QuerySet[Translation]:
    return Translation.objects.filter(sentence=OuterRef("pk"), revision=OuterRef("revision"), language=language)


def _corrections(languages: Iterable[str]) -> QuerySet[Correction]:
    return Correction.objects.filter(sentence=OuterRef("pk"), language__in=languages, is_latest=True).exclude(text="")


def prefetches(*, with_analysis: bool = True) -> list[Prefetch]:
    """List what `rendition` reads, so that it can be fetched for many sentences at once."""
    sources = zip(["translations", "corrections"], _sources(with_analysis=with_analysis).items(), strict=True)
    return [Prefetch(relation, rows, to_attr=name) for relation, (name, rows) in sources]


def prefetch_stretch(sentences: Sequence[Sentence]) -> None:
    """Fetch the translations, but no analyses, of sentences that follow one another.

    Asking by range is much quicker.
    """
    first, last = sentences[0], sentences[-1]
    stretch = Q(sentence__document=first.document_id, sentence__position__range=(first.position, last.position))
    for name, rows in _sources(with_analysis=False).items():
        by_sentence = defaultdict(list)
        for row in rows.filter(stretch):
            by_sentence[row.sentence_id].append(row)
        for sentence in sentences:
            vars(sentence)[name] = by_sentence[sentence.pk]


def _sources(*, with_analysis: bool) -> dict[str, QuerySet[Any]]:
    return {
        "machine_translations": Translation.objects.all() if with_analysis else Translation.objects.defer("analysis"),
        "latest_corrections": Correction.objects.filter(is_latest=True),
    }


def rendition(sentence: Sentence, language: str) -> Rendition:
    if "machine_translations" not in vars(sentence):
        prefetch_related_objects([sentence], *prefetches())
    machine = (each for each in vars(sentence)["machine_translations"] if each.revision == sentence.revision)
    corrections = vars(sentence)["latest_corrections"]
    return Rendition(
        sentence,
        language,
        next((each for each in machine if each.language == language), None),
        next((each for each in corrections if each.language == language), None),
    )
