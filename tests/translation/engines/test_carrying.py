import io
import string

import pytest
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from translation.engines.carrying import MASKS, Shipment
from translation.engines.chunks import chunks
from translation.engines.numerals import is_stated


@pytest.fixture(scope="module")
def pieces():
    """Knows kana, ASCII, a few kanji, and two English words whole."""
    known = "".join(map(chr, range(ord("ぁ"), ord("ー") + 1))) + "田中送見部円万億。、★" + string.printable
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(known),
        model_writer=model,
        model_type="char",
        character_coverage=1.0,
        vocab_size=400,
        hard_vocab_limit=False,
        user_defined_symbols=[*MASKS, "▁Ask", "▁Monday"],
        minloglevel=2,
    )
    return SentencePieceProcessor(model_proto=model.getvalue())


def test_masks_of_any_number_become_those_that_the_model_knows(pieces):
    shipment = Shipment("ZQ31ZをZQ1Zに送る。", "en", pieces)
    assert shipment.source == "ZQ1ZをZQ2Zに送る。"
    assert shipment.unpack("Send ZQ1Z toZQ2Z.") == "Send ZQ31Z to ZQ1Z."


def test_each_mask_comes_out_exactly_once(pieces):
    shipment = Shipment("ZQ1ZをZQ2Zに送る。", "en", pieces)
    assert shipment.losses("Send ZQ1Z ZQ1Z to ZQ5Z me.") == 1
    assert shipment.unpack("Send ZQ1Z ZQ1Z to ZQ5Z me.") == "Send ZQ1Z to me ZQ2Z."


def test_more_masks_than_the_model_knows_still_come_through(pieces):
    masks = [f"ZQ{number}Z" for number in range(11, 23)]
    shipment = Shipment("と".join(masks), "en", pieces)
    assert sorted(shipment.unpack(shipment.source.replace("と", " ")).split()) == masks


def test_a_word_with_an_unknown_character_is_masked_whole(pieces):
    shipment = Shipment("𠮷田さんが👩‍💻とŁukaszを見た。", "en", pieces)
    assert shipment.source == "ZQ1ZさんがZQ2ZとZQ3Zを見た。"
    assert shipment.unpack("ZQ1Z saw ZQ2Z and ZQ3Z.") == "𠮷田 saw 👩‍💻 and Łukasz."


def test_only_what_was_lost_is_masked_for_the_second_try(pieces):
    shipment = Shipment("Acme Cloudに250部、Slackで★を3部送る。", "en", pieces)
    draft = "Send 25 copies to Acme, and three on slack."
    assert shipment.losses(draft) == 3
    assert shipment.with_losses_masked(draft).source == "ZQ1ZにZQ2Z部、SlackでZQ3Zを3部送る。"


def test_english_names_are_watched_and_familiar_words_are_not(pieces):
    shipment = Shipment("Ask Kowalski about the API on TV on Monday.", "ja", pieces)
    assert shipment.with_losses_masked("月曜日にテレビで聞く。").source == "Ask ZQ1Z about the ZQ2Z on TV on Monday."


def test_a_number_may_be_written_another_way_but_not_changed():
    assert all(map(is_stated, ["1000", "4", "15", "2"], ["1,000 yen", "in April", "at 3 p.m.", "二つ"]))
    assert not any(map(is_stated, ["100", "4", "15", "10"], ["1,000 yen", "fourteen", "3 days", "often"]))


def test_a_long_sentence_is_cut_between_clauses():
    text = "はい。雨が降ったので、会議、懇親会は延期します。"
    assert chunks(text, lambda chunk: len(chunk) < 15) == ["はい。", "雨が降ったので、", "会議、懇親会は延期します。"]


def test_cutting_loses_nothing_and_spares_masks():
    text = "亜亜亜ZQ12Z亜亜亜" * 20
    parts = chunks(text, lambda chunk: len(chunk) < 9)
    assert "".join(parts) == text
    assert sum(part.count("ZQ12Z") for part in parts) == 20
