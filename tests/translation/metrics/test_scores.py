import random
import re

import pytest
import sacrebleu
from nltk.translate.nist_score import corpus_nist

from translation.metrics.evaluation import evaluate
from translation.metrics.scores import Scorer
from translation.metrics.significance import p_value
from translation.metrics.ter import count_edits

WORDS = ["Save", "the", "file", "menu", "open", "<b>", "now,", "window", "prints", "page", "a", "to"]
chance = random.Random(1)
REFERENCES = [" ".join(chance.choices(WORDS, k=chance.randint(3, 9))) + "." for _ in range(40)]


def spoilt(share, seed):
    own = random.Random(seed)
    return [" ".join(word for word in text.split() if own.random() > share) + " too" for text in REFERENCES]


def values(translations, references, language="en", **options):
    return {name: score.value for name, score in Scorer(references, language, **options).scores(translations).items()}


@pytest.mark.parametrize("seed", range(30))
def test_scores_are_sacrebleus_with_its_defaults(seed):
    own = random.Random(seed)
    words = [*WORDS[: 2 + seed % 10], "SAVE", "é"]
    translations, references = ([" ".join(own.choices(words, k=own.randrange(9))) for _ in range(5)] for _ in "ab")
    ours = values(translations, references)
    assert ours["BLEU"] == pytest.approx(sacrebleu.corpus_bleu(translations, [references]).score)
    assert ours["chrF"] == pytest.approx(sacrebleu.corpus_chrf(translations, [references]).score)
    assert ours["TER"] == pytest.approx(sacrebleu.corpus_ter(translations, [references]).score)


@pytest.mark.parametrize("seed", range(40))
def test_ter_moves_the_phrases_that_sacrebleu_moves(seed):
    own = random.Random(seed)
    reference = own.choices(range(3 + seed), k=own.randint(1, 10 + seed))
    words = [own.randrange(9) if own.random() < 0.2 else word for word in reference if own.random() < 0.9]
    for _ in range(3):
        first, second, third = sorted(own.randint(0, len(words)) for _ in "abc")
        words[first:third] = words[second:third] + words[first:second]
    ours, theirs = (" ".join(map(str, side)) for side in (words, reference))
    assert count_edits(ours, theirs) == sacrebleu.sentence_ter(ours, [theirs]).num_edits


def test_nist_is_nltks():
    ours, theirs = ([" ".join(re.findall(r"\w+", text)) for text in side] for side in (spoilt(0.3, 0), REFERENCES))
    wanted = corpus_nist([[text.split()] for text in theirs], [text.split() for text in ours])
    assert values(ours, theirs)["NIST"] == pytest.approx(wanted)


@pytest.mark.parametrize(("lost", "length"), [(0, 30), (0, 0), pytest.param(26, 30, marks=pytest.mark.slow), (60, 3)])
def test_ter_is_sacrebleus_even_where_its_beam_misses_the_best_path(lost, length):
    words = [f"w{number % 41}" for number in range(length)]
    for moved in (words, words[4:9] + words[:4] + words[9:]):
        texts = [" ".join(moved + ["x"] * lost)], [" ".join(["y"] * lost + words)]
        assert values(*texts)["TER"] == pytest.approx(sacrebleu.corpus_ter(texts[0], [texts[1]]).score)


def test_only_ter_ignores_case_and_it_can_be_told_not_to():
    capitals = [text.upper() for text in REFERENCES]
    exact, shouted = values(REFERENCES, REFERENCES), values(capitals, REFERENCES)
    assert shouted.pop("TER") == exact.pop("TER") == 0
    assert all(shouted[name] < exact[name] / 2 for name in exact)
    cased = sacrebleu.corpus_ter(capitals, [REFERENCES], case_sensitive=True).score
    assert values(capitals, REFERENCES, cased_ter=True)["TER"] == pytest.approx(cased) and cased > 0


def test_a_large_test_set_gets_the_same_ter_from_several_processes():
    translations = spoilt(0.2, 0)
    found = evaluate(REFERENCES * 6, REFERENCES * 6, {"ours": translations * 6}, "en")
    assert found["without_markup"]["ours"]["TER"]["score"] == pytest.approx(values(translations, REFERENCES)["TER"])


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
