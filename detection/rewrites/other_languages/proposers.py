"""Every generator for a language other than Japanese, run over a batch of sentences."""

from collections.abc import Iterator, Sequence

from detection.languages import English
from detection.lexicon.dictionary import Dictionary
from detection.lexicon.english_idioms import SLOTS, Match, matches
from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.generators.proposals import AskChat, from_chat
from detection.rewrites.original import Original
from detection.rewrites.other_languages.substitution import substitute
from detection.rewrites.other_languages.wordnet import from_dictionaries
from translation.text.any_words import words_in
from translation.text.protected import Protector
from translation.text.spans import Span


class AcceptedProposer:
    """Offers what the writer accepted before, letter for letter, which is all that a language with no parser has."""

    def __init__(self, accepted: Sequence[tuple[str, str]]) -> None:
        # An added comma was right for its own sentence only.
        self._accepted = [(old, new) for old, new in accepted if all(any(map(str.isalpha, it)) for it in (old, new))]

    def propose(self, originals: list[Original]) -> dict[Original, list[Edit]]:
        return {original: list(self._again(original)) for original in originals}

    def _again(self, original: Original) -> Iterator[Edit]:
        for old, new in self._accepted:
            for start in original.starts:
                if original.text.startswith(old, start) and start + len(old) in original.boundaries:
                    yield Edit(Span(start, start + len(old)), new, "accepted", 1.0)


class EnglishProposer(AcceptedProposer):
    def __init__(
        self, language: English, dictionary: Dictionary, accepted: Sequence[tuple[str, str]], ask_chat: AskChat | None
    ) -> None:
        super().__init__(accepted)
        self._language = language
        self._dictionary = dictionary
        self._ask_chat = ask_chat

    def propose(self, originals: list[Original]) -> dict[Original, list[Edit]]:
        edits = {}
        for original in originals:
            idioms = list(matches(original.words))
            plain = [edit for idiom in idioms for edit in _plain_wording(original, idiom)]
            edits[original] = [
                *self._again(original),
                *each_and_all(original.text, plain),
                *from_dictionaries(original, self._dictionary, [edit.span for edit in plain]),
            ]
        for original, edit in from_chat(originals, self._ask_chat, "en") if self._ask_chat else ():
            edits[original].append(edit)
        return edits

    def _again(self, original: Original) -> Iterator[Edit]:
        """Offer accepted edits again in any inflection: "put off" to "postponed" also teaches "putting off"."""
        lemmas = [word.lexeme.lemma for word in original.words]
        for old, new in self._accepted:
            held = [word.lexeme for word in words_in(old, (), "en")]
            if all(lexeme.is_function for lexeme in held):
                continue
            for first in range(len(lemmas)):
                if lemmas[first : first + len(held)] == [lexeme.lemma for lexeme in held]:
                    yield from self._carried_over(original, first, first + len(held), old, new)

    def _carried_over(self, original: Original, first: int, end: int, old: str, new: str) -> Iterator[Edit]:
        words = original.words[first:end]
        is_verb = words[0].lexeme.form.startswith("VB")
        is_same = original.text[words[0].start : words[-1].end].casefold() == old.casefold()
        if old[0].isupper() and new[1:2].islower() and words_in(new, (), "en")[0].lexeme.base != "I":
            new = new if words[0].start and is_same else new[0].lower() + new[1:]
        if is_same:
            found = substitute(original, words, new, role="fixed")
        else:
            # In a frame, so that the parser knows which part of speech to look for.
            frame = "we " if is_verb else "the "
            [tree] = self._language.parse([frame + new], Protector())
            theirs = [word for phrase in tree.in_sentence_order().phrases for word in phrase.words][1:]
            head = theirs[0 if is_verb else -1]
            cited = tree.text[len(frame) : head.start] + head.lexeme.base + tree.text[head.end :]
            is_alike = head.lexeme.form[:2] == words[0 if is_verb else -1].lexeme.form[:2]
            found = substitute(original, words, cited, "verb" if is_verb else "noun") if is_alike else None
        if found:
            yield Edit(*found, "accepted", 1.0)


def _plain_wording(original: Original, idiom: Match) -> Iterator[Edit]:
    expression, opening = idiom.expression, idiom.words[0]
    # "The set up" and "a call off the list" hold no phrasal verb.
    if expression.is_verb and original.before(opening.start).form in ("DT", "PRP$", "JJ", "POS"):
        return
    for plain in expression.plain:
        filled = " ".join(idiom.fillers[word].of(original.text) if word in SLOTS else word for word in plain.split())
        is_plural = idiom.words[-1].lexeme.form == "NNS" and not expression.text.endswith("s")
        if found := substitute(
            original, idiom.words, filled, "verb" if expression.is_verb else "noun" if is_plural else "fixed"
        ):
            yield Edit(*found, "glossary", 0.9)
