import json
from dataclasses import replace

import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.measures.base import Setting
from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import LOCAL_MEASURES, MEASURES
from detection.signature import Signature
from tests.scripted import ScriptedEngine
from translation.engines.translator import Translator


def detector(name, back=""):
    engine = ScriptedEngine(lambda text, source, target: "My father read it." if source == "ja" else back)
    return Detector(Translator(engine), MEASURES[name](Setting()), threshold=0.5)


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [("meaning", ["passed", "unsure", "unsure", "failed"]), ("paper", ["passed", "failed", "failed", "failed"])],
)
def test_a_score_at_the_threshold_passes_and_only_the_meaning_measure_is_ever_unsure(name, verdicts):
    assert [MEASURES[name].verdict(score, 0.5) for score in (0.5, 0.49, 0.25, 0.24)] == verdicts


def test_a_signature_survives_json_and_says_what_changed():
    signature = detector(DEFAULT_MEASURE).signature
    assert Signature.from_json(json.loads(json.dumps(signature.as_json()))) == signature
    earlier = replace(signature, terms="abc", models={**signature.models, "lexicon": "older"})
    assert signature.changes_since(earlier) == {"terms": ("abc", "none"), "lexicon": ("older", "none")}
    assert earlier.digest() != signature.digest()
    assert earlier.digest(["terms", "lexicon"]) == signature.digest(["terms", "lexicon"])


@pytest.mark.parametrize("name", LOCAL_MEASURES)
def test_every_measure_marks_the_words_that_did_not_come_back(name):
    [analysis] = detector(name, "父は読みました。").analyze([Unit("父は新聞を読んだ。")])
    assert analysis["lost"] == [{"start": 2, "end": 4}]
    [other] = detector(name, "父は計画を15読む。").analyze([Unit("父は計画について15日に読むことだ。")])
    assert other["lost"] == []
    assert f"|measure:{name}|" in analysis["signature"]
