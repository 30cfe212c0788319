"""A worker's side of an evaluation. Each turn scores one system, so a large one holds up no other job for long."""

import io
import json

import numpy as np

from revision.evaluations.models import Scoring
from revision.jobs import turns
from translation.metrics.evaluation import Judge


def score_next_system(scoring: Scoring) -> bool:
    material = scoring.material()
    turns.record(scoring)  # it may have been deleted while its segments were read
    judge = Judge(material.sources, material.references, scoring.language, scoring.cased_ter)
    evaluation = scoring.evaluation or judge.described()
    packed = bytes(scoring.baseline)
    if waiting := scoring.systems[scoring.scored :]:
        baseline = dict(np.load(io.BytesIO(packed))) if packed else {}
        counts = judge.add(evaluation, waiting[0], material.systems[waiting[0]], baseline)
        if not packed:
            np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **counts)
            packed = file.getvalue()
    is_done = len(waiting) <= 1
    findings = json.dumps(evaluation, ensure_ascii=False)
    turns.record(scoring, findings=findings, scored=len(evaluation["errors"]), baseline=b"" if is_done else packed)
    return is_done
