import pytest

from detection.questions.assumptions import assumptions_in
from detection.syntax.japanese import parse
from translation.text.protected import Protector


def assumed(text, translation, target="en"):
    return assumptions_in(parse([text], Protector())[0], translation, "ja", target)


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("明日、大阪に行きます。", "I will go to Osaka tomorrow.", [("subject", "I")]),
        ("もう帰りましたか。", "Did he go home already?", [("subject", "he")]),
        ("資料は明日送ります。", "We will send you the papers tomorrow.", [("subject", "we"), ("recipient", "to you")]),
        ("着いたら、出発します。", "When you arrive, we will leave.", [("subject", "you"), ("subject", "we")]),
        ("聞かないと決められません。", "I cannot decide until we ask.", [("subject", "we"), ("subject", "I")]),
        ("結果を教えてください。", "Please tell me the result.", [("recipient", "to me")]),
        ("田中さんが来ました。", "Mr. Tanaka has come.", [("gender", "a man")]),
        ("部長は傘を忘れました。", "The manager forgot her umbrella.", [("gender", "a woman")]),
        ("私は大阪に行きます。", "I will go to Osaka.", []),
        ("彼女に資料を渡してください。", "Please give her the papers.", []),
        ("窓を開けていただけますか。", "Could you open the window?", []),
        ("雨が降ると思います。", "I think it will rain.", []),
        ("遅れてすみません。", "I'm sorry for the delay.", []),
        ("兄は傘を忘れました。", "My brother forgot his umbrella.", []),
    ],
)
def test_only_what_the_source_lacks_is_an_assumption(text, translation, expected):
    assert [(each["kind"], each["assumed"]["en"]) for each in assumed(text, translation)] == expected


@pytest.mark.parametrize(
    ("text", "translation", "first", "settled"),
    [
        ("明日、大阪に行きます。", "I will go to Osaka.", "明日、私たちは大阪に行きます。", "We will go to Osaka."),
        ("会場は予約しました。", "I booked the hall.", "会場は私たちが予約しました。", "We booked the hall."),
        ("結果を教えてください。", "Please tell me.", "結果を私たちに教えてください。", "Please tell us."),
        ("田中さんが来ました。", "Mr. Tanaka has come.", "田中さん（女性）が来ました。", "Ms. Tanaka has come."),
    ],
)
def test_another_choice_is_written_into_the_source(text, translation, first, settled):
    [assumption] = assumed(text, translation)
    assert assumption["readings"][0]["text"] == first
    assert assumed(first, settled) == []


def test_a_humble_verb_can_only_be_the_writers():
    [assumption] = assumed("明日、確認いたします。", "I will check tomorrow.")
    assert [reading["label"]["en"] for reading in assumption["readings"]] == ["we"]


def test_only_an_english_translation_is_read():
    assert assumed("大阪に行きます。", "I morgen rejser vi til Osaka.", "da") == []
