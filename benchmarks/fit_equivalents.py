"""Learn the meaning measure's Japanese-English word table from parallel text, EDICT and JMdict.

python -m benchmarks.fit_equivalents ../shared/data/parallel
"""

import argparse
import lzma
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from jamdict_data import JAMDICT_DB_PATH
from numpy.typing import NDArray

from benchmarks.parallel_text import Pair, pairs_for_table, read_pairs
from detection.measures.meaning.equivalents import DENIAL, TABLE_FILE
from detection.measures.meaning.vocabulary import ENGLISH_DENIAL, carries_meaning, is_negation, tokens
from translation.text.words import Analysable, words

Bag = list[str]
Table = dict[str, dict[str, float]]  # each Japanese word's stems, with their counts of links

MOST_WORDS = 20
ITERATIONS = 5
UNEXPLAINED = 3
LEAST_LINKS = 1.2  # more than one sentence pair's worth
LEAST_SHARE = 0.004  # of a Japanese word's links
LEAST_AGREEMENT = 0.2  # of the pairs in which the two words meet
MOST_GLOSS_WORDS = 4
LONGEST_HEADWORD = 6
COMMON_USES = 500
LEAST_DENIED = 0.06


def bags(pairs: Iterable[Pair]) -> Iterator[tuple[Bag, Bag]]:
    for japanese, english in pairs:
        lexemes = [word.lexeme for word in words(Analysable.of(japanese))]
        lemmas, stems = {lexeme.lemma for lexeme in lexemes if carries_meaning(lexeme)}, _stems(english)
        if ENGLISH_DENIAL.search(english) and not any(map(is_negation, lexemes)):
            stems.add(DENIAL)
        if 0 < len(lemmas) <= MOST_WORDS and 0 < len(stems) <= MOST_WORDS:
            yield sorted(lemmas), sorted(stems)


def aligned(sentences: Sequence[tuple[Bag, Bag]]) -> Table:
    """IBM Model 1 in both directions, counting a link as far as the two agree (Liang et al. 2006)."""
    names = [sorted({word for sentence in sentences for word in sentence[side]}) for side in (0, 1)]
    numbers = [{word: number for number, word in enumerate(side)} for side in names]
    running = [np.array([numbers[side][word] for each in sentences for word in each[side]]) for side in (0, 1)]
    places = _meetings(*(np.array([len(sentence[side]) for sentence in sentences]) for side in (0, 1)))
    pairs, pair_of = np.unique(running[0][places[0]] * len(names[1]) + running[1][places[1]], return_inverse=True)
    members = np.divmod(pairs, len(names[1]))
    # A word that nothing on the other side explains is drawn by its frequency.
    unexplained = [UNEXPLAINED * (np.bincount(side) / len(side))[side] for side in running]
    links = np.bincount(pair_of).astype(float)
    for _ in range(ITERATIONS):
        agreement = np.ones(len(pair_of))
        for given, drawn in ((0, 1), (1, 0)):
            chance = (links / (np.bincount(members[given], links)[members[given]] + 1))[pair_of]
            agreement *= chance / (np.bincount(places[drawn], chance) + unexplained[drawn])[places[drawn]]
        links = np.bincount(pair_of, np.sqrt(agreement))
    kept = (links >= LEAST_LINKS) & (links >= LEAST_SHARE * np.bincount(members[0], links)[members[0]])
    kept &= links >= LEAST_AGREEMENT * np.bincount(pair_of)
    table: Table = defaultdict(dict)
    for japanese, english, count in zip(members[0][kept], members[1][kept], links[kept], strict=True):
        table[names[0][japanese]][names[1][english]] = round(count, 2)
    return table


def drop_stray_denials(table: Table, sentences: Sequence[tuple[Bag, Bag]], uses: Counter[str]) -> None:
    """A "not" that nothing explains settles on whichever common word is at hand."""
    denied = Counter(lemma for lemmas, stems in sentences if DENIAL in stems for lemma in lemmas)
    for lemma, count in denied.items():
        if count < LEAST_DENIED * uses[lemma]:
            table[lemma].pop(DENIAL, None)


def add_dictionary(table: Table, entries: Iterable[Pair], uses: Counter[str]) -> None:
    """Not for the commonest words, whose glosses are mostly those of rare homographs."""
    for headword, gloss in entries:
        if (
            uses[headword] < COMMON_USES
            and len(headword) <= LONGEST_HEADWORD
            and 0 < len(stems := _stems(gloss)) <= MOST_GLOSS_WORDS
        ):
            for stem in [*stems, DENIAL] if ENGLISH_DENIAL.search(gloss) else stems:
                table[headword].setdefault(stem, 0)


def further_glosses(lemmas: Container[str]) -> list[Pair]:
    """Every gloss in JMdict of the words that the text uses. The copy of EDICT has only the first."""
    with closing(sqlite3.connect(f"{Path(JAMDICT_DB_PATH).as_uri()}?immutable=1", uri=True)) as database:
        rows = database.execute(
            "SELECT spelling.text, SenseGloss.text"
            " FROM (SELECT idseq, text FROM Kanji UNION SELECT idseq, text FROM Kana"
            " WHERE idseq NOT IN (SELECT idseq FROM Kanji)) AS spelling"
            " JOIN Sense USING (idseq) JOIN SenseGloss ON sid = Sense.ID"
        )
        return [(spelling, re.sub(r"\(.*\)", "", gloss)) for spelling, gloss in rows if spelling in lemmas]


def lines(table: Table, sentences: Sequence[tuple[Bag, Bag]]) -> Iterator[str]:
    uses: Counter[tuple[str, str]] = Counter()
    matched: Counter[tuple[str, str]] = Counter()
    for lemmas, stems in sentences:
        shared = {lemma: table[lemma].keys() & stems for lemma in lemmas}
        uses.update([*(("ja", lemma) for lemma in lemmas), *(("en", stem) for stem in stems)])
        matched.update(("ja", lemma) for lemma in lemmas if shared[lemma])
        matched.update(("en", stem) for stem in set().union(*shared.values()))
    for key in sorted({*(("ja", word) for word in table if table[word]), *(key for key in uses if uses[key] > 1)}):
        links = table[key[1]] if key[0] == "ja" else {}
        equivalents = sorted(sorted(links), key=links.__getitem__, reverse=True)
        yield f"{key[0]}\t{key[1]}\t{' '.join([str(uses[key]), str(matched[key]), *equivalents])}\n"


def _stems(english: str) -> set[str]:
    return {token.stem for token in tokens(english) if token.stem}


def _meetings(left: NDArray[np.int64], right: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Given the sentences' lengths: every two words that share a pair, as places in each side's running text."""
    sizes = left * right
    sentence = np.repeat(np.arange(len(sizes)), sizes)
    row, column = np.divmod(np.arange(sizes.sum()) - (sizes.cumsum() - sizes)[sentence], right[sentence])
    return (left.cumsum() - left)[sentence] + row, (right.cumsum() - right)[sentence] + column


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.tsv.xz files that docs/training.md lists")
    corpora = parser.parse_args().corpora
    sentences = list(bags(pairs_for_table(corpora)))
    table = aligned(sentences)
    uses = Counter(lemma for lemmas, _ in sentences for lemma in lemmas)
    drop_stray_denials(table, sentences, uses)
    add_dictionary(table, [*read_pairs(corpora, "edict"), *further_glosses(uses)], uses)
    with lzma.open(TABLE_FILE, "wt", encoding="utf-8") as file:
        file.writelines(lines(table, sentences))
    print(f"{len(sentences):,} pairs gave equivalents for {sum(map(bool, table.values())):,} Japanese words.")


if __name__ == "__main__":
    main()
