import random

import pytest

from translation.formats.tmx.model import Unit, Variant
from translation.memory import shards
from translation.memory.bounds import candidates
from translation.memory.quality import POINT, Query
from translation.memory.search import Searcher

KANA = "".join(map(chr, range(0x3042, 0x3090)))


@pytest.fixture
def memory(tmp_path):
    def searcher_over(pairs):
        units = {
            number: Unit([Variant("ja", source, {}, []), Variant("en", target, {}, [])], {}, [])
            for number, (source, target) in enumerate(pairs, start=1)
        }
        shards.write_shard(tmp_path / "a", ((number, [unit.variants[0][:2]]) for number, unit in units.items()))

        def load(unit_ids):
            searcher_over.loaded += len(unit_ids)
            return {number: units[number] for number in unit_ids}

        return Searcher(shards.read_shard(tmp_path / "a").blocks, load, "ja", "en")

    searcher_over.loaded = 0
    return searcher_over


def found(matches):
    return [(match.source.segment, match.target.segment, match.score) for match in matches]


def full_scan(pairs, segment, threshold, limit):
    query = Query(segment)
    ranked = sorted(((query.quality(pair[0]), place, pair) for place, pair in enumerate(pairs)), reverse=True)
    matches = [(*pair, quality // POINT) for quality, _, pair in ranked if quality >= threshold * POINT]
    return list(dict.fromkeys(matches))[:limit]


def edited(tokens, alphabet, chance):
    """Scattered edits break the most bigrams, and edits in a run move the rest furthest."""
    tokens = list(tokens)
    place, in_a_run = chance.randrange(len(tokens)), chance.random() < 0.5
    kinds = chance.choice([[(0, 1)], [(1, 0)], [(1, 1)], [(0, 1), (1, 0), (1, 1)]])
    for _ in range(round(len(tokens) * chance.choice([0, 0.1, 0.28, 0.3, 0.42]))):
        place = place if in_a_run else chance.randrange(len(tokens))
        removed, added = chance.choice(kinds)
        tokens[place : place + removed] = chance.choices(alphabet, k=added)
    return "".join(tokens)


@pytest.mark.parametrize(
    "alphabet", [KANA, "ab", "etaoin ETＡｶﾞß𠮷", ["<ph/>", "<ph>x</ph>", "<ut/>"] * 3 + ["<hi>字</hi>", "あ"]]
)
def test_the_index_finds_exactly_what_a_full_scan_finds(memory, monkeypatch, alphabet):
    monkeypatch.setattr(shards, "ZONES_IN_BLOCK", 150)
    monkeypatch.setattr(shards, "ZONES_WAITING", 400)
    monkeypatch.setattr("translation.memory.ranking.FIRST_BATCH", 4)
    chance = random.Random(0)
    seeds = [chance.choices(alphabet, k=length) for length in (1, 2, 3, 7, 10, 20, 31, 32, 33, 64, 100, 200)]
    pairs = [(edited(seed, alphabet, chance), chance.choice("xy")) for seed in seeds for _ in range(15)]
    chance.shuffle(pairs)
    searcher = memory(pairs)
    for segment in filter(str.strip, map("".join, seeds)):
        for threshold, limit in [(70, 5), (70, 500), (0, 3), (50, 30), (90, 30), (100, 5)]:
            assert found(searcher.fuzzy(segment, threshold, limit)) == full_scan(pairs, segment, threshold, limit)


@pytest.mark.parametrize("length", [10, 30, 70, 130, 260])
def test_no_bound_is_below_the_true_similarity(memory, length):
    chance = random.Random(length)
    key = "".join(chance.choices(KANA, k=length))
    pairs = [(edited(key, KANA, chance), "x") for _ in range(300)]
    blocks, truth = memory(pairs).blocks, [Query(key).quality(source) for source, _ in pairs]
    for threshold in range(55, 101, 3):
        bounds = {}
        for block, rows, best_possible in candidates(blocks, key, threshold):
            bounds.update(zip(block.unit_ids[rows] - 1, best_possible, strict=True))
        assert all(bounds[place] >= quality for place, quality in enumerate(truth) if quality >= threshold * POINT)


def test_texts_longer_than_the_last_zone_are_found(memory):
    chance = random.Random(0)
    seed = chance.choices(KANA, k=1500)
    pairs = [(edited(seed, KANA, chance), "x") for _ in range(30)]
    assert found(memory(pairs).fuzzy("".join(seed), 70, 30)) == full_scan(pairs, "".join(seed), 70, 30)


def test_unlike_texts_are_ruled_out_unread(memory):
    chance = random.Random(0)
    pairs = [("".join(chance.choices(KANA, k=40)), "x") for _ in range(2000)]
    assert sum(len(group.rows) for group in candidates(memory(pairs).blocks, pairs[-1][0], 70)) < 5


def test_a_common_ending_does_not_make_a_search_read_every_unit(memory):
    pairs = [(f"{one}{two}してください。", "x") for one in KANA for two in KANA]
    assert found(memory(pairs).fuzzy("申請してください。")) == full_scan(pairs, "申請してください。", 70, 5)
    assert memory.loaded == 5


def test_each_translation_of_a_source_is_offered_once(memory):
    searcher = memory([("閉じる", "Close"), ("閉じる", "Dismiss"), ("閉じる", "Close"), ("閉じる", "")])
    assert found(searcher.fuzzy("閉じる")) == [("閉じる", "Close", 100), ("閉じる", "Dismiss", 100)]


def test_concordance_finds_two_character_words_across_tags_and_not_across_units(memory):
    sources = ["請求の申", "請願の申", "住民票を申請する", "<hi>申</hi>請書", "申請" * 30, "ＰＤＦを開く"]
    searcher = memory([(source, "x") for source in sources])
    assert [match.unit_id for match in searcher.concordance("申請")] == [4, 3, 5]
    assert [match.unit_id for match in searcher.concordance("申請", limit=1)] == [4]
    assert [match.unit_id for match in searcher.concordance("pdf")] == [6]
