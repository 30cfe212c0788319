import pytest

from translation.text.pairing import pair_up
from translation.text.protected import Protector

MESSAGE = "田中さん\n\n雨です。傘を持ちます。\n\n以上です。"


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        (
            "Mr. Tanaka,\n\nIt rains. I take an umbrella.\n\nThat is all.",
            ["田中さん", "雨です。", "傘を持ちます。", "以上です。"],
        ),
        (
            "Mr. Tanaka,\n\nIt rains, so I take an umbrella.\n\nThat is all. Bye.",
            ["田中さん", "雨です。傘を持ちます。", "以上です。"],
        ),
        ("Mr. Tanaka, it rains, so I take an umbrella. That is all.", ["田中さん雨です。傘を持ちます。以上です。"]),
    ],
    ids=["by sentence", "by paragraph", "as a whole"],
)
def test_units_are_as_small_as_both_texts_agree_on(translation, expected):
    pairs = pair_up(MESSAGE, translation, Protector())
    assert [sentence.text for sentence, _ in pairs] == expected
    assert " ".join(theirs for _, theirs in pairs) == " ".join(translation.split())
