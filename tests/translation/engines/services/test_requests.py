"""Splitting texts into requests, and what comes back."""

from threading import Barrier, Event

import pytest

from tests.standins import Reply, labelled
from tests.translation.engines.services.support import failure, only
from translation.engines.base import EngineError


def numbered(count, filler="魚"):
    return [f"{number}{filler}" for number in range(count)]


def in_english(texts):
    return [labelled(text, "ja", "en") for text in texts]


def test_text_goes_there_and_back_untouched(service):
    texts = ["彼は魚を釣った。", "<b>\"A\" & 'B'</b> {x} \\ %s 😀", "一行目\r\nHost: 二行目"]
    assert service.translate(texts, "ja", "en") == in_english(texts)
    assert service.translate(["fish"], "en", "ja") == ["[en>ja] fish"]


def test_blank_texts_are_never_sent_and_repeats_go_once(service, stand_in):
    assert service.translate([], "ja", "en") == []
    assert service.translate(["", " \u3000\n"], "ja", "en") == ["", " \u3000\n"]
    assert stand_in.requests == []
    assert service.translate(["魚", "", "魚"], "ja", "en") == ["[ja>en] 魚", "", "[ja>en] 魚"]
    assert stand_in.translated == ["魚"]


@pytest.mark.parametrize(
    ("name", "limit"), [("deepl", 50), ("google", 128), ("azure", 1000), ("libretranslate", 16), ("openai", 1)]
)
def test_requests_are_filled_to_the_count_limit(service, stand_in, limit):
    texts = numbered(2 * limit + 1)
    assert service.translate(texts, "ja", "en") == in_english(texts)
    assert len(stand_in.requests) == 3


@only("deepl", "google", "azure", "libretranslate")
@pytest.mark.parametrize("filler", ["魚", "😀", '"\x01'])
def test_no_request_breaks_the_size_limit(service, stand_in, filler):
    texts = numbered(20, filler * 3000)
    replies = list(service.translate_in_requests(texts, "ja", "en"))
    assert len(replies) == len(stand_in.requests) > 1
    assert sorted(stand_in.translated) == sorted(texts)


@pytest.mark.parametrize("text", ["魚" * 60_000, "\ud83d"], ids=["too long", "broken"])
def test_a_text_that_cannot_be_sent_is_refused_before_anything_is_paid_for(service, stand_in, text):
    assert failure(service, ["魚", text]).fault == "refused"
    assert stand_in.requests == []


def test_a_reply_with_the_wrong_count_is_refused(service, stand_in):
    stand_in.miscount = True
    assert failure(service, ["魚", "肉"]).fault == "reply"


def test_a_reply_of_another_shape_is_refused(service, stand_in):
    for body in (b"<html>Sign in</html>", b"\xff\xfe\xfd", None, {}, [[]], {"translatedText": "x", "choices": [1]}):
        stand_in.reply_next(Reply(200, body))
        assert failure(service).fault == "reply"
    stand_in.reply_next(Reply(200, b"not gzip", {"Content-Encoding": "gzip"}))
    assert failure(service).fault == "reply"


@pytest.mark.parametrize("translation", [7, "\ud83d"], ids=["number", "broken"])
def test_a_translation_that_is_not_text_is_refused(service, stand_in, translation):
    stand_in.translate = lambda *_: translation
    assert failure(service).fault == "reply"


def test_one_connection_serves_successive_calls(service, stand_in):
    for text in numbered(3):
        service.translate([text], "ja", "en")
    assert len({request.client_port for request in stand_in.requests}) == 1


@only("openai")
def test_requests_run_side_by_side(service, stand_in):
    all_four = Barrier(4, timeout=5)

    def translate_together(*arguments):
        all_four.wait()
        return labelled(*arguments)

    stand_in.translate = translate_together
    assert service.translate(numbered(8), "ja", "en") == in_english(numbered(8))


@only("deepl", "google", "azure", "openai")
def test_everything_paid_for_is_yielded_before_a_failure(service, stand_in):
    texts = [f"{number:04}" for number in range(6 * service.most_texts)]
    stand_in.quota = 2 * 4 * service.most_texts
    received = {}
    with pytest.raises(EngineError, match="quota"):
        for reply in service.translate_in_requests(texts, "ja", "en"):
            received |= reply
    assert len(received) == 2 * service.most_texts
    assert received == dict(zip(stand_in.translated, in_english(stand_in.translated), strict=True))


@only("openai")
def test_slow_requests_outlast_a_failure_and_nothing_new_is_sent(service, stand_in):
    all_four = Barrier(4, timeout=5)

    def fail_the_first_at_once(text, source, target):
        all_four.wait()
        if text == "0魚":
            return 7
        Event().wait(0.3)
        return labelled(text, source, target)

    stand_in.translate = fail_the_first_at_once
    received = {}
    with pytest.raises(EngineError):
        for reply in service.translate_in_requests(numbered(20), "ja", "en"):
            received |= reply
    assert sorted(received) == ["1魚", "2魚", "3魚"]
    assert len(stand_in.requests) == 4


@only("libretranslate")
def test_nothing_more_is_sent_once_the_caller_stops(service, stand_in):
    replies = service.translate_in_requests(numbered(100), "ja", "en")
    assert len(next(replies)) == 16
    replies.close()
    assert len(stand_in.requests) == 1


@only("deepl")
def test_a_request_too_large_for_a_proxy_is_halved(service, stand_in):
    stand_in.reply_next(Reply(413, b"<html>Too large</html>"))
    assert service.translate(numbered(10), "ja", "en") == in_english(numbered(10))
    assert [len(request.json["text"]) for request in stand_in.requests] == [10, 5, 5]
