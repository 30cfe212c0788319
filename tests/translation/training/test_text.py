import lzma
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

pytest.importorskip("torch", reason="training needs the train extra")

import numpy as np

from translation.engines.carrying import MASK
from translation.training.batches import IGNORED, Batch, pack
from translation.training.checkpoint import State
from translation.training.corpus import Part, clean, hold_out, load_parts, most_general
from translation.training.japanese import is_casual
from translation.training.mixture import Example, Mixture
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Corpus, Settings
from translation.training.rounds import rounds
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


def test_the_sentences_of_a_test_set_are_not_learned_but_stock_phrases_are(toy, tmp_path):
    leaks = [
        ("会議は来週の月曜日に延期されました。", "It was put off."),
        ("予算は未定です。", "The budget is still to be decided."),
    ]
    table = toy.write_table(tmp_path / "pairs.tsv", [*leaks, ("はい。", "Yes."), ("別の文。", "Another.")])
    (tmp_path / "test.tsv").write_text(
        '会議は、来週の月曜日に延期されました\t"the budget is still to be decided"\r\nはい。\tYes.\r\n', "utf-8-sig"
    )
    [kept] = load_parts([Corpus("a", str(table), dictionary=True)], "ja", "en", None, 1, "", [tmp_path / "test.tsv"])
    assert kept.training == [("はい。", "Yes."), ("別の文。", "Another.")]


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


@pytest.fixture
def mixed(toy, encoder_folder):
    parts = [part(toy.PAIRS[:100], "early"), part(toy.PAIRS[100:150], "late", weight=0, late_weight=6)]
    pieces = [prune(PretrainedEncoder(encoder_folder), parts, side, 200) for side in (0, 1)]
    return lambda settings: (Mixture(parts, Variation(parts, "ja", "en"), pieces, settings), pieces)


def test_every_pair_comes_once_in_a_pass_and_a_corpus_can_join_late(toy, mixed):
    mixture, _ = mixed(replace(toy.SETTINGS, max_pieces=80, sourceless=0))
    draws = mixture.draw(60, False, Counter()), mixture.draw(40, False, Counter(early=60))
    assert len({tuple(example.source) for draw in draws for example in mixture.examples(draw)}) == 100
    assert mixture.draw(1000, True, Counter()).counts["late"] == pytest.approx(750, abs=50)


def test_some_examples_have_no_source(toy, mixed):
    mixture, (source, _) = mixed(replace(toy.SETTINGS, sourceless=0.1))
    sources = [source.id_to_piece(example.source) for example in mixture.examples(mixture.draw(1000, False, Counter()))]
    assert sources.count(["<s>", "▁", "</s>"]) == pytest.approx(100, abs=30)


@pytest.mark.filterwarnings("ignore:.*(fork|worker processes)")
@pytest.mark.parametrize("feeders", [0, 2])
def test_feeder_processes_make_the_same_rounds_and_turn_late_on_time(toy, mixed, feeders):
    settings = replace(toy.SETTINGS, masked=0.3, joined=0.2, late_from=0.55)
    mixture, pieces = mixed(settings)
    state, before = State(None, pieces, ""), Counter()
    for number, steps in zip(range(10), rounds(state, mixture, settings, feeders), strict=False):
        draw = mixture.draw(settings.pieces_in_a_step, number >= 6, before)
        assert np.array_equal(steps, pack(mixture.examples(draw), settings))
        before += draw.counts
        assert state.drawn == before
        state.progress.share = (number + 1) / 10


def test_packing_loses_nothing_and_wastes_little():
    chance = random.Random(1)
    lengths = [chance.randint(3, 30) for _ in range(1000)]
    examples = [Example([n] * length, [1] + [n] * (length + chance.randint(0, 8))) for n, length in enumerate(lengths)]
    steps = pack(examples, Settings(max_pieces=64, batch_rows=4, batches_per_step=2))
    assert steps.shape[1:] == (2, 7, 4, 64)
    rows = Batch(*steps.transpose(2, 0, 1, 3, 4).reshape(7, -1, 64))
    for number, example in enumerate(examples, 1):
        in_source, in_target = rows.source_sentences == number, rows.target_sentences == number
        assert np.array_equal(in_source.any(1), in_target.any(1)) and in_source.any(1).sum() == 1
        assert rows.source[in_source].tolist() == example.source
        assert rows.source_positions[in_source].tolist() == list(range(len(example.source)))
        assert [rows.target[in_target].tolist(), rows.labels[in_target].tolist()] == [
            example.target[:-1],
            example.target[1:],
        ]
    assert np.array_equal(rows.labels != IGNORED, rows.target_sentences > 0)
    assert (rows.labels != IGNORED).mean() > 0.9
