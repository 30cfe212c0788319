"""What a sentence's ending says: its politeness, its tense, and whether it asks for something."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from translation.text.words import Lexeme

# It is matched against lemmas, which is why ください is 下さる and いただけますか is 頂くますか.
_REQUEST = re.compile("下さる|(?:頂く|貰う|呉れる)(?:ます|ず|ない|です)*か|願う|て欲しい")


class Mood(NamedTuple):
    is_polite: bool
    is_past: bool
    is_question: bool
    is_request: bool  # or an invitation
    negations: int


def mood_of(lexemes: Sequence[Lexeme]) -> Mood:
    spoken = [lexeme for lexeme in lexemes if not lexeme.is_punctuation]
    last_content = max((at for at, lexeme in enumerate(spoken) if not lexeme.is_function), default=0)
    ending = spoken[last_content:]
    lemmas = [lexeme.lemma for lexeme in ending]
    is_urging = any(
        lexeme.form.startswith(("命令形", "意志推量形")) and lexeme.lemma not in ("です", "だ") for lexeme in ending
    )
    is_bare_te = (
        any(lexeme.lemma == "て" for lexeme in ending[-2:] if lexeme.subpos == "接続助詞") and "た" not in lemmas
    )
    return Mood(
        is_polite=any(lexeme.lemma in ("です", "ます", "下さる") for lexeme in spoken),
        is_past="た" in lemmas,
        is_question="か" in lemmas or any(lexeme.lemma == "?" for lexeme in lexemes[-2:]),
        is_request=is_urging or is_bare_te or bool(_REQUEST.search("".join(lexeme.lemma for lexeme in spoken[-7:]))),
        negations=sum(lexeme.lemma in ("ない", "無い", "ず", "まい") for lexeme in spoken),
    )
