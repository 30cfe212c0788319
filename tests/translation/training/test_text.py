import lzma
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

pytest.importorskip("torch", reason="training needs the train extra")

import torch

from translation.engines.carrying import MASK
from translation.training.batches import IGNORED, pack
from translation.training.corpus import Part, clean, hold_out, load_parts, most_general
from translation.training.japanese import is_casual
from translation.training.loss import choose_candidates
from translation.training.mixture import Example, Mixture
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Corpus
from translation.training.variation import Variation
from translation.training.vocabulary import prune


def part(pairs, name="text", **options):
    return Part(Corpus(name, "", **options), len(pairs), list(pairs), [])


def test_cleaning_normalises_and_drops_what_is_no_translation():
    rows = [
        ("ＰＣを　買う", " Buy a\nPC "),
        ("", "Empty"),
        ("Same", "Same"),
        ("は", "Far too long for it " * 3),
        ("\ufffd", "x"),
    ]
    assert list(clean(rows)) == [("PCを 買う", "Buy a PC")]


def test_a_pair_is_kept_once_across_corpora_of_any_format(toy, table, tmp_path):
    lines = [f"{en}\t{ja}\n" for ja, en in [*toy.PAIRS[:5], ("新しい", "new"), ("新しい", "new")]]
    (tmp_path / "more.tsv.xz").write_bytes(lzma.compress("".join(lines).encode()))
    more = Corpus("more", str(tmp_path / "*.xz"), columns=("en", "ja"), dictionary=True)
    _, second = load_parts([Corpus("animals", str(table)), more], "ja", "en", None, 5)
    assert (second.rows, second.training) == (7, [("新しい", "new")])


def test_development_pairs_share_neither_side_with_training_in_either_direction():
    pairs = [(f"文{number}。", f"Sentence {number // 2}") for number in range(200)]
    parts = [part(pairs), part([(ja.rstrip("。"), f"Other {ja}") for ja, _ in pairs], dictionary=True)]
    reverse = part([(en, ja) for ja, en in pairs])
    hold_out(parts, 10)
    hold_out([reverse], 10)
    held = {text.rstrip("。") for pair in parts[0].development for text in pair}
    assert len(parts[0].development) == 10
    assert not held & {text.rstrip("。") for each in parts for pair in each.training for text in pair}
    assert [(ja, en) for en, ja in reverse.development] == parts[0].development


def test_selection_prefers_words_that_the_encoder_finds_common(toy, encoder_folder):
    jargon = [("鰯鰯", f"qzq{letter}") for letter in "jkvwx"]
    assert most_general([*jargon, *toy.PAIRS[:5]], 0.5, PretrainedEncoder(encoder_folder)) == toy.PAIRS[:5]


def test_stand_ins_replace_the_same_word_on_both_sides():
    pair = ("Slackで資料を25部送った。", "I sent 25 copies of the document on Slack.")
    variation = Variation([part([pair]), part([("資料", "document")], dictionary=True)], "ja", "en")
    varied = [variation.with_stand_ins(pair, random.Random(seed)) for seed in range(100)]
    for ja, en in varied:
        assert sorted(MASK.findall(ja)) == sorted(MASK.findall(en))
        assert ("資料" in ja) == ("the document on" in en)
        assert re.search(r"を(\w+?)部", ja)[1] == re.search(r"sent (\w+) copies", en)[1]
    assert any(len(MASK.findall(ja)) == 3 for ja, _ in varied)
    assert any("25" not in ja and not MASK.search(ja) for ja, _ in varied)


def test_nouns_become_fragments_and_verbs_do_not():
    def fragments(source, target, entry):
        return {Variation([], source, target).as_fragment(entry, random.Random(seed)) for seed in range(200)}

    assert {("魚を", "fish"), ("魚に", "to fish"), ("魚", "fish")} <= fragments("ja", "en", ("魚", "fish"))
    assert {ja for en, ja in fragments("en", "ja", ("fish", "魚")) if en == "fish"} == {"魚"}
    assert fragments("ja", "en", ("釣る", "to fish")) == {("釣る", "to fish")}


def test_only_plain_speech_is_casual():
    assert is_casual("行くの？", "Are you going?")
    assert not is_casual("行きますか。", "Are you going?")
    assert not is_casual("彼は行った。", "He went.")


def test_a_corpus_can_join_late(toy, encoder_folder):
    parts = [part(toy.PAIRS[:100], "early"), part(toy.PAIRS[100:150], "late", weight=0, late_weight=6)]
    pieces = [prune(PretrainedEncoder(encoder_folder), parts, side, 200) for side in (0, 1)]
    drawn = Counter()
    mixture = Mixture(parts, Variation(parts, "ja", "en"), pieces, replace(toy.SETTINGS, max_pieces=80), drawn)
    assert len({tuple(example.source) for example in mixture.draw(100, late=False)}) == drawn["early"] == 100
    mixture.draw(1000, late=True)
    assert drawn["late"] == pytest.approx(750, abs=50)


def test_packing_loses_nothing_and_wastes_little():
    chance = random.Random(1)
    lengths = [chance.randint(3, 30) for _ in range(1000)]
    examples = [Example([5] * length, [6] * (length + chance.randint(0, 8))) for length in lengths]
    batches = pack(examples, 64, 4)
    labels = torch.stack([batch.labels for batch in batches]) != IGNORED
    assert labels.sum() == sum(len(example.target) - 1 for example in examples)
    assert sum((batch.source == 5).sum() for batch in batches) == sum(lengths)
    assert labels.float().mean() > 0.85


def test_the_sampled_softmax_keeps_the_answers_and_estimates_the_whole_sum():
    torch.manual_seed(1)
    frequencies, logits, labels = 1 / torch.arange(1.0, 1001), torch.randn(1000), torch.tensor([[999, 3, IGNORED]])
    samples = [choose_candidates(labels, frequencies, 100) for _ in range(500)]
    assert all(sample.pieces[sample.labels[0, :2]].tolist() == [999, 3] for sample in samples)
    sums = torch.stack([(logits[sample.pieces] + sample.correction).exp().sum() for sample in samples])
    assert sums.mean().item() == pytest.approx(logits.exp().sum().item(), rel=0.03)
