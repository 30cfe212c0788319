"""BLEU, NIST, METEOR, TER and chrF, each with what a test of significance needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version

import numpy as np
from nltk.stem.snowball import SnowballStemmer
from nltk.translate.meteor_score import single_meteor_score
from sacrebleu.metrics.bleu import BLEU

from translation.metrics import ngrams
from translation.metrics.ngrams import Counts
from translation.metrics.ter import count_edits, ter_of_totals
from translation.text.scripts import is_spaced, primary
from translation.text.words import Analysable, words

Mapper = Callable[..., Iterable[int]]  # `map`, or that of a pool of processes

STEMMED = {
    "ar": "arabic", "da": "danish", "de": "german", "en": "english", "es": "spanish", "fi": "finnish", "fr": "french",
    "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch", "no": "norwegian", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip


@dataclass(frozen=True)
class Score:
    """One metric's score for one system, kept as counts so that any resample of the segments can be scored too."""

    counts: Counts  # a row for each segment
    of_totals: Callable[[Counts], float]

    @property
    def value(self) -> float:
        return self.of_totals(self.counts.sum(0))


class Scorer:
    """Scores any number of systems against one set of references.

    As in sacreBLEU, TER ignores case and the others do not. `cased_ter` makes it count case too, as Du et al. did.
    """

    def __init__(self, references: Sequence[str], language: str, cased_ter: bool = False, mapper: Mapper = map) -> None:
        self._references, self._cased_ter, self._mapper = references, cased_ter, mapper
        self._language = primary(language.replace("_", "-"))
        self._split = BLEU(tokenize="zh" if self._language == "zh" else "13a").tokenizer
        self._matching = _Matching(self._language)

    @property
    def signature(self) -> str:
        splitter = {"ja": "UniDic and 13a", "zh": "zh"}.get(self._language, "13a")
        stems = f"Snowball {STEMMED[self._language]}" if self._language in STEMMED else "none"
        libraries = f"sacreBLEU {version('sacrebleu')}; NLTK {version('nltk')}"
        case = "case-sensitive" if self._cased_ter else "case-sensitive but for TER"
        return f"{libraries}; {case}; words: {splitter}; METEOR stems: {stems}; METEOR synonyms: none"

    def scores(self, translations: Sequence[str]) -> dict[str, Score]:
        ours, theirs = list(map(self._words, translations)), self._reference_words
        ours_for_ter, theirs_for_ter = self._for_ter(translations, ours), self._for_ter(self._references, theirs)
        edits = self._mapper(count_edits, ours_for_ter, theirs_for_ter)  # a pool counts while the rest is done here
        shared = list(ngrams.overlaps(ours, theirs, ngrams.NIST_ORDERS))
        meteor, chrf = self._meteor(ours), ngrams.chrf_counts(translations, self._references)
        ter = np.array([list(edits), [len(text.split()) for text in theirs_for_ter]], float).T
        return {
            "BLEU": Score(ngrams.bleu_counts(shared), ngrams.bleu_of_totals),
            "NIST": Score(ngrams.nist_counts(shared), ngrams.nist_of_totals),
            "METEOR": meteor,
            "TER": Score(ter, ter_of_totals),
            "chrF": Score(chrf, ngrams.chrf_of_totals),
        }

    def _for_ter(self, texts: Sequence[str], split: Sequence[list[str]]) -> list[str]:
        """TER's standard is to split at spaces and nowhere else, so only a language that has none is split first."""
        spaced = texts if is_spaced(self._language) else map(" ".join, split)
        return [text if self._cased_ter else text.lower() for text in spaced]

    @cached_property
    def _reference_words(self) -> list[list[str]]:
        return list(map(self._words, self._references))

    def _words(self, text: str) -> list[str]:
        if self._language == "ja":
            # Only beside Japanese, so that tags and entities are split as in any other language.
            cuts = [
                start for start, _, _ in words(Analysable.of(text)) if not text[max(start - 1, 0) : start + 1].isascii()
            ]
            text = " ".join(text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))
        return self._split(text.rstrip()).split()

    def _meteor(self, translations: Sequence[list[str]]) -> Score:
        matching = self._matching
        scores = [
            100 * single_meteor_score(reference, translation, preprocess=str, stemmer=matching, wordnet=matching)
            for translation, reference in zip(translations, self._reference_words, strict=True)
        ]
        return Score(np.c_[scores, np.ones(len(scores))], lambda totals: float(totals[0] / totals[1]))


class _Matching:
    """Gives METEOR stems that keep their case, and no synonyms, since NLTK's WordNet would be a download."""

    def __init__(self, language: str) -> None:
        self._stem = SnowballStemmer(STEMMED[language]).stem if language in STEMMED else str
        self.stem = cache(self._cased_stem)

    def _cased_stem(self, word: str) -> str:
        stem = self._stem(word)
        return "".join(new.upper() if old.isupper() else new for old, new in zip(word, stem, strict=False))

    def synsets(self, word: str) -> list[object]:
        return []
