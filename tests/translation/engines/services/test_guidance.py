"""Context, formality and glossary go forward only, and no translation is reused under other ones."""

import pytest

from tests.standins import STAND_INS
from tests.translation.engines.services.support import only
from translation.engines.base import EngineError
from translation.engines.guidance import Context
from translation.engines.routing import Chained
from translation.engines.services import SERVICES
from translation.engines.store import MemoryStore
from translation.engines.translator import Translator, store_signature
from translation.text.protected import Protector

OFFER, SORRY = Context("お茶はいかがですか。", "後で伺います。"), Context("明日でいいですか。")


def texts(translations):
    return [each.text for each in translations]


def with_glossary(service, glossary, store=None):
    return Translator(service, Protector.for_glossary(glossary, "ja", "en"), store, home="ja")


@only("deepl", "openai")
def test_the_way_back_is_told_nothing(connect, stand_in):
    translator = Translator(connect(formality="formal"), home="ja").within(OFFER)
    translator.translate(["結構です。"], "ja", "en")
    translator.translate(["No, thank you."], "en", "ja", [OFFER])
    there, back = (request.content.decode() for request in stand_in.requests)
    assert OFFER.before in there and OFFER.after in there and "formal" in there
    assert back.isascii() and "formal" not in back


@only("deepl")
def test_deepl_gets_each_sentence_with_its_own_context_and_the_rest_together(connect, stand_in):
    contexts = [OFFER, Context(), SORRY, Context()]
    Translator(connect(formality="informal"), home="ja").translate(["はい", "魚", "はい", "肉"], "ja", "en", contexts)
    sent = {request.json.get("context"): request.json["text"] for request in stand_in.requests}
    assert sent == {"お茶はいかがですか。\n後で伺います。": ["はい"], SORRY.before: ["はい"], None: ["魚", "肉"]}
    assert {request.json["formality"] for request in stand_in.requests} == {"prefer_less"}


@only("deepl", "openai")
def test_a_translation_is_reused_only_under_the_same_context_and_formality(connect):
    store = MemoryStore()

    def is_sent(context, formality="", home="ja"):
        translator = Translator(connect(formality=formality), store=store, home=home)
        return translator.translate(["結構です。"], "ja", "en", [context])[0].segments == 1

    cases = [(OFFER,), (SORRY,), (Context(),), (Context(), "formal"), (OFFER, "formal"), (OFFER, "formal", "en")]
    assert [is_sent(*case) for case in cases * 2] == [True] * len(cases) + [False] * len(cases)


@only("google", "azure", "libretranslate")
def test_other_services_are_not_sent_a_sentence_again_for_its_context(service, stand_in):
    translator = Translator(service, home="ja")
    translator.translate(["はい", "はい"], "ja", "en", [OFFER, SORRY])
    assert stand_in.translated == ["はい"]
    assert translator.used_context(OFFER, "en") == Context()


@only("deepl")
def test_what_is_masked_in_a_sentence_is_not_sent_as_context(service, stand_in):
    context = Context("青空計画は https://example.com/plan にあります。")
    with_glossary(service, {"青空計画": ""}).translate(["はい"], "ja", "en", [context])
    assert stand_in.requests[0].json["context"].split() == ["は", "にあります。"]


@only("openai")
def test_a_chat_model_is_given_the_terms_that_the_sentence_has(service, stand_in):
    store = MemoryStore()
    stand_in.translate = lambda *_: "Send two purchase orders."
    translator = with_glossary(service, {"発注書": "purchase order", "稟議": "approval"}, store)
    assert texts(translator.translate(["発注書を二通送って。"], "ja", "en")) == ["Send two purchase orders."]
    instruction, message = (each["content"] for each in stand_in.requests[0].json["messages"])
    assert instruction.endswith('{"glossary": {"発注書": "purchase order"}}') and message == "発注書を二通送って。"

    # Under another glossary it is asked again and, since it ignores the term, once more with a mask.
    stand_in.translate = lambda text, *_: "Send two ZQ1Z." if "ZQ1Z" in text else "Send two orders."
    translator = with_glossary(service, {"発注書": "POs"}, store)
    assert texts(translator.translate(["発注書を二通送って。"], "ja", "en")) == ["Send two POs."]


@only("deepl")
def test_a_chain_gives_the_context_to_its_first_leg_and_the_formality_to_its_second(service, stand_in, connect):
    Translator(Chained(service, connect(formality="formal"), "ja"), home="ja").translate(["はい"], "ja", "de", [SORRY])
    first, second = (request.json for request in stand_in.requests)
    assert (first["context"], second["formality"]) == (SORRY.before, "prefer_more")
    assert "context" not in second


def test_an_empty_reply_fails_and_is_asked_for_again(service, stand_in):
    translator, working = Translator(service), stand_in.translate
    stand_in.translate = lambda *_: " "
    assert texts(translator.translate(["を"], "ja", "en")) == [""]
    with pytest.raises(EngineError, match="returned nothing"):
        translator.translate(["はい。"], "ja", "en")
    stand_in.translate = working
    assert texts(translator.translate(["を", "はい。"], "ja", "en")) == ["[ja>en] を", "[ja>en] はい。"]


def test_an_empty_reply_that_an_earlier_release_stored_is_asked_for_again():
    with STAND_INS["deepl"]() as stand_in:
        service, store = SERVICES["deepl"](stand_in.settings), MemoryStore()
        store.save(store_signature(service, "ja", "en"), {"はい。": "", "魚": "fish"})
        found = Translator(service, store=store).translate(["はい。", "魚"], "ja", "en")
    assert texts(found) == ["[ja>en] はい。", "fish"]
