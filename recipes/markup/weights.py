"""Fit the weights that place tags, on LibreOffice's help in Japanese, French and German.

    python -m recipes.markup.weights /usr/share/libreoffice/help ENCODER ENGINE

The help is Debian's libreoffice-help-en-us, -ja, -fr and -de. ENCODER is `encoder/runtime` in the data folder, and
ENGINE holds `en-ja/` and `ja-en/`.
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipes.markup.libreoffice import ORIGINAL, Pair, paragraphs, translated, with_terms_tagged
from translation.encoder import Encoder
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.markup.projection.alignment import Alignment, Matrix
from translation.markup.projection.points import point_signals
from translation.markup.projection.projector import Projector
from translation.markup.projection.ranking import WEIGHTS_FILE, shortlist, weights_name
from translation.markup.projection.signals import Signals, signals
from translation.markup.segment import Segment, Tag
from translation.text.scripts import is_japanese
from translation.text.spans import Span, trimmed

Example = tuple[Signals, NDArray[np.bool_]]  # the candidates, and which are right

SAMPLES = {"ja": (800, 300), "fr": (400, 400), "de": (150, 100)}  # pairs with the help's own tags, and with terms
RIDGE = 1.0
NEWTON_STEPS = [0.5] * 6 + [1.0] * 8
NEGLIGIBLE = 1e-4


def sample(folder: Path) -> list[Pair]:
    """Choose the pairs to fit on. Every fourth pair is turned round, so that English is a target too."""
    originals = paragraphs(folder, ORIGINAL)
    chance = random.Random(0)
    chosen = []
    for language, sizes in SAMPLES.items():
        pairs = translated(originals, paragraphs(folder, language))
        pools = [pair for pair in pairs if pair[0].tags], list(with_terms_tagged(pairs))
        for pool, size in zip(pools, sizes, strict=True):
            chosen += chance.sample(pool, min(size, len(pool)))
    return [(pair[1], pair[0]) if number % 4 == 3 else pair for number, pair in enumerate(chosen)]


def with_points(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Make pairs that have a placeholder, since the help has none.

    A pair of tags becomes one, in turn in place of, before and after its words.
    """
    for number, pair in enumerate(pair for pair in pairs if len(pair[0].tags) == 2):
        source, target = (_as_point(segment, number % 3) for segment in pair)
        if source.text.strip() and target.text.strip():
            yield source, target


def _as_point(segment: Segment, turn: int) -> Segment:
    start, end = trimmed(segment.text, segment.elements[0].span)
    offset, resumes = [(start, end), (start, start), (end, end)][turn]
    return Segment(segment.text[:offset] + segment.text[resumes:], (Tag(offset, "<x/>"),))


def hints_for(pairs: Sequence[Pair], translator: Translator) -> dict[str, str]:
    """Translate the tagged phrases of half of the Japanese pairs.

    The rest get no hint, since a table that brings its own translations has no engine.
    """
    hints: dict[str, str] = {}
    for side, languages in enumerate([("ja", "en"), ("en", "ja")]):
        sources = [pair[0] for pair in pairs[: len(pairs) // 4] if is_japanese(pair[side].text)]
        phrases = [each.span.of(source.text).strip() for source in sources for each in source.elements]
        hints |= zip(phrases, (each.text for each in translator.translate(phrases, *languages)), strict=True)
    return hints


def pair_examples(pair: Pair, alignment: Alignment, hints: Mapping[str, str]) -> Iterator[Example]:
    source, target = pair
    for element in source.elements:
        tagged = alignment.source.stretch(element.span)
        if 0 < tagged.end - tagged.start < len(alignment.source):
            is_across = alignment.source.is_japanese != alignment.target.is_japanese
            hint = hints.get(alignment.source.text_of(*tagged), "") if is_across else ""
            candidates = shortlist(alignment, tagged, Span(0, len(alignment.target)), hint)
            namesakes = [each for each in target.elements if each.opening.markup == element.opening.markup]
            right = {alignment.target.stretch(each.span) for each in namesakes}
            places = zip(candidates.starts.tolist(), candidates.ends.tolist(), strict=True)
            yield signals(candidates, hint), np.array([place in right for place in places])


def point_examples(pair: Pair, alignment: Alignment, hints: Mapping[str, str]) -> Iterator[Example]:
    gap, right = alignment.source.gap_at(pair[0].tags[0].offset), alignment.target.gap_at(pair[1].tags[0].offset)
    if 0 < gap < len(alignment.source):
        yield point_signals(alignment, gap), np.arange(len(alignment.target) + 1) == right


def fit(examples: Iterable[Example]) -> dict[str, float]:
    """Fit a conditional logit by Newton's method. Where a tag occurs twice, either of its places counts as right."""
    usable = [(found, right) for found, right in examples if right.any()]
    names = sorted({name for found, _ in usable for name in found})
    sizes = np.array([len(right) for _, right in usable])
    firsts = np.cumsum(sizes) - sizes
    rows = np.zeros((sizes.sum(), len(names)), np.float32)
    for (found, right), first in zip(usable, firsts, strict=True):
        rows[first : first + len(right), list(map(names.index, found))] = np.array(list(found.values())).T
    is_right = np.concatenate([right for _, right in usable])

    def chances(scores: Matrix) -> Matrix:
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        return odds / np.add.reduceat(odds, firsts).repeat(sizes)

    weights = np.zeros(len(names), np.float32)
    for step in NEWTON_STEPS:
        scores = rows @ weights
        predicted, wanted = chances(scores), chances(np.where(is_right, scores, -np.inf))
        likely = predicted > NEGLIGIBLE
        likely[firsts] = True
        weighted = rows[likely] * predicted[likely, None]
        means = np.add.reduceat(weighted, np.cumsum(likely)[firsts] - 1)
        curvature = weighted.T @ rows[likely] - means.T @ means + RIDGE * np.eye(len(names))
        weights -= step * np.linalg.solve(curvature, (predicted - wanted) @ rows + RIDGE * weights)
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True) if weight}


def fit_all(pairs: Sequence[Pair], encoder: Encoder, translator: Translator) -> dict[str, dict[str, float]]:
    weights = {}
    points = list(with_points(pairs))
    for projector, hints in ((Projector(encoder), {}), (Projector(), hints_for(pairs, translator))):
        for placed, examples_of, chosen in (("pairs", pair_examples, pairs), ("points", point_examples, points)):
            alignments = projector.alignments([(source, target.text) for source, target in chosen])
            examples = (each for both in zip(chosen, alignments, strict=True) for each in examples_of(*both, hints))
            weights[weights_name(placed, has_vectors=bool(projector.encoder))] = fit(examples)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("help_folder", "encoder", "engine"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    translator = Translator(CTranslateEngine(options.engine, options.threads))
    weights = fit_all(sample(options.help_folder), Encoder(options.encoder, options.threads), translator)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
