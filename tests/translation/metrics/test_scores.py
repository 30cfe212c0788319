import random

import pytest
import sacrebleu

from translation.metrics.scores import Scorer
from translation.metrics.significance import p_value

WORDS = ["Save", "the", "file", "menu", "open", "<b>", "now,", "window", "prints", "page", "a", "to"]
chance = random.Random(1)
REFERENCES = [" ".join(chance.choices(WORDS, k=chance.randint(3, 9))) + "." for _ in range(40)]


def spoilt(share, seed):
    own = random.Random(seed)
    return [" ".join(word for word in text.split() if own.random() > share) + " too" for text in REFERENCES]


def values(translations, references, language="en"):
    return {name: score.value for name, score in Scorer(references, language).scores(translations).items()}


def test_scores_are_sacrebleus_own():
    translations = spoilt(0.2, 0)
    ours = values(translations, REFERENCES)
    assert ours["BLEU"] == pytest.approx(sacrebleu.corpus_bleu(translations, [REFERENCES]).score)
    assert ours["chrF"] == pytest.approx(sacrebleu.corpus_chrf(translations, [REFERENCES]).score)
    assert ours["TER"] == pytest.approx(sacrebleu.corpus_ter(translations, [REFERENCES], case_sensitive=True).score)


@pytest.mark.parametrize(("lost", "length"), [(0, 30), (0, 0), (26, 30)])
def test_ter_is_sacrebleus_even_where_its_beam_misses_the_best_path(lost, length):
    words = [f"w{number % 41}" for number in range(length)]
    texts = [" ".join(words[4:9] + words[:4] + words[9:] + ["x"] * lost)], [" ".join(["y"] * lost + words)]
    assert values(*texts)["TER"] == sacrebleu.corpus_ter(texts[0], [texts[1]], case_sensitive=True).score


def test_the_counts_to_resample_add_up_to_each_librarys_score():
    for score in Scorer(REFERENCES, "en").scores(spoilt(0.3, 0)).values():
        assert score.value > 0 and score.of_totals(score.counts.sum(0)) == pytest.approx(score.value)


def test_every_metric_minds_case():
    exact, shouted = values(REFERENCES, REFERENCES), values([text.upper() for text in REFERENCES], REFERENCES)
    assert shouted.pop("TER") > exact.pop("TER") == 0
    assert all(shouted[name] < exact[name] / 2 for name in exact)


def test_meteor_matches_stems_in_the_target_language():
    texts = ["nous imprimerons"], ["nous imprimer"]
    assert values(*texts, "fr-CA")["METEOR"] > values(*texts, "xx")["METEOR"]


def test_japanese_is_scored_by_the_word():
    scores = values(["私は本を読んだ。"], ["私は新聞を読んだ。"], "ja")
    assert scores["TER"] == pytest.approx(100 / 7) and scores["BLEU"] > 0


@pytest.mark.parametrize(("translations", "references"), [(["", ""], ["a b", ""]), (["a"], [""]), ([""], [""])])
def test_empty_texts_score_nothing(translations, references):
    scores = values(translations, references)
    assert scores["BLEU"] == scores["NIST"] == scores["METEOR"] == 0


def test_only_a_real_difference_is_significant():
    scorer = Scorer(REFERENCES, "en")
    baseline, alike, worse = (scorer.scores(spoilt(*how)) for how in ((0.1, 0), (0.1, 1), (0.6, 2)))
    for name, score in baseline.items():
        assert p_value(score, worse[name]) < 0.01 < 0.05 < p_value(score, alike[name])
    assert p_value(baseline["TER"], baseline["TER"]) == 1
