"""Count the English words of the parallel text, by which a rewrite of English prefers the commoner of two words.

python -m recipes.word_counts ../shared/data/parallel
"""

import argparse
import lzma
import random
from collections import Counter
from pathlib import Path

from detection.rewrites.other_languages.word_counts import COUNTS_FILE, roots_in

# The most sentences that each corpus gives, so that everyday words outweigh those of history and software.
SHARES = {
    "tatoeba": 210_000,
    "written": 12_000,
    "cocoa_mt": 3000,
    "jec_basic": 5000,
    "kyoto_wiki": 60_000,
    "libreoffice": 10_000,
    "mozilla": 10_000,
    "django_docs": 8000,
    "cataclysm_dda": 25_000,
}
FEWEST_USES = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder of parallel text")
    folder, counts = parser.parse_args().corpora, Counter[str]()
    for name, most in SHARES.items():
        with lzma.open(folder / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
            sentences = [line.partition("\t")[2] for line in lines]
        for sentence in random.Random(0).sample(sentences, min(most, len(sentences))):
            counts.update(roots_in(sentence))
    kept = sorted((word, count) for word, count in counts.items() if count >= FEWEST_USES)
    COUNTS_FILE.write_text("".join(f"{word}\t{count}\n" for word, count in kept), encoding="utf-8")


if __name__ == "__main__":
    main()
