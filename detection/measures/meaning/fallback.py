"""The evidence for languages that the built-in models do not know: the back translation, and the encoder."""

import math
from collections.abc import Iterator, Sequence

from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.evidence import Evidence, from_back_translation, mean
from translation.encoder import Encoder


def fallback_evidence(comparisons: Sequence[Comparison], encoder: Encoder | None) -> Iterator[Evidence]:
    texts = [side.text for each in comparisons for side in (each.source, each.translation, each.back)]
    encodings = encoder.encode(texts) if encoder else []
    for number, each in enumerate(comparisons):
        evidence = from_back_translation(each)
        evidence.sentence["length"] = math.log1p(len(each.source.content))
        if encodings:
            source, translation, back = encodings[3 * number : 3 * number + 3]
            likeness = source.of(each.source.spans) @ translation.of(each.translation.spans).T
            evidence.words["distance"] = distances = 1.0 - likeness.max(1, initial=0).astype(float)
            evidence.sentence |= {
                "word distance": mean(distances),
                "furthest word": float(distances.max(initial=0)),
                "distance back": 1 - float(source.sentence @ back.sentence),
            }
        yield evidence
