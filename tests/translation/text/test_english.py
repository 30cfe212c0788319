import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text.english import article_for, inflected, root
from translation.text.message import Sentence, find_sentences, surroundings
from translation.text.protected import Protector
from translation.text.spans import Span

SENTENCES = [
    "I spoke with Mr. Tanaka of Acme Inc. about the U.S. launch, and we can start on Jan. 5 at 9 a.m. as planned.",
    'He said "We are ready. Send the contract."',
    "Could you ask Dr. J. Lee (the new manager) to check version 2.5, e.g. the prices on p. 4?",
    "Thanks!",
]


def texts(message, language="en"):
    return [sentence.text for sentence in find_sentences(message, Protector(), language)]


@pytest.mark.parametrize("quote", ["", "> "])
@pytest.mark.parametrize("width", range(62, 81, 2))
def test_hard_wrapping_at_any_column_changes_nothing(width, quote):
    wrapped = textwrap.wrap(" ".join(SENTENCES), width, initial_indent=quote, subsequent_indent=quote)
    assert texts("\r\n".join(wrapped)) == SENTENCES


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "Hi Ken,\nthanks for the file.\nBest regards,\nAnna",
            ["Hi Ken,", "thanks for the file.", "Best regards,", "Anna"],
        ),
        ("From: Anna\nSubject: Budget\nSee below.", ["From: Anna", "Subject: Budget", "See below."]),
        (
            "To do:\n- book the room\n- call the\n  supplier\n1. pay",
            ["To do:", "book the room", "call the supplier", "pay"],
        ),
        ("ok. will do\nsee you", ["ok.", "will do", "see you"]),
        (
            "Bring pens, paper, etc. We start at 9 a.m. Be early.",
            ["Bring pens, paper, etc.", "We start at 9 a.m.", "Be early."],
        ),
        ("I said no. Anna agreed... sort of.", ["I said no.", "Anna agreed... sort of."]),
        ("See www.example.com. It is new.", ["See www.example.com.", "It is new."]),
    ],
)
def test_english_mail(message, expected):
    assert texts(message) == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", ["Wir kommen am 3. Mai, z.B. um 9 Uhr.", "Passt das?"]),
        ("fr", ["M. Dupont est là.", "Êtes-vous prêt ?", "Écrivez-moi."]),
        ("ko", ["감사합니다.", "내일 뵙겠습니다."]),
        ("zh", ["你好。", "明天见！"]),
    ],
)
def test_other_languages(language, expected):
    assert texts(("" if language == "zh" else " ").join(expected), language) == expected


def test_a_span_is_located_across_a_joined_line():
    message = "> Please send me the\n> report today."
    [found] = find_sentences(message, Protector(), "en")
    sentence = Sentence(found.text, found.pieces)  # as it is read back from storage
    assert [span.of(message) for span in sentence.locate(Span(15, 25))] == ["the", "report"]
    assert sentence.enclosing(Span(19, 25)).of(message) == "report"


@given(st.integers(0, 32), st.integers(0, 32))
def test_an_edit_to_the_text_is_the_same_edit_to_the_message(one, other):
    message = "> Please send me the\n> report today."
    [sentence] = find_sentences(message, Protector(), "en")
    start, end = sorted((one, other))
    span = sentence.enclosing(Span(start, end))
    edited = message[2 : span.start] + "X" + message[span.end :]
    assert edited.replace("\n> ", " ") == sentence.text[:start] + "X" + sentence.text[end:]


@pytest.mark.parametrize(("language", "expected"), [("ja", "> AB\n\n- C"), ("fr", "> A  B\n\n- C")])
def test_translations_take_the_layout(language, expected):
    message = "> I go.  You stay.\n\n- Lunch"
    gaps = surroundings(message, [sentence.span for sentence in find_sentences(message, Protector(), "en")], language)
    assert "".join(gap + text for gap, text in zip(gaps, ["A", "B", "C", ""], strict=True)) == expected


@pytest.mark.parametrize(
    "forms",
    [
        "stop stops stopping stopped stopped",
        "try tries trying tried tried",
        "use uses using used used",
        "agree agrees agreeing agreed agreed",
        "fix fixes fixing fixed fixed",
        "add adds adding added added",
        "need needs needing needed needed",
        "discuss discusses discussing discussed discussed",
        "submit submits submitting submitted submitted",
        "write writes writing wrote written",
        "bring brings bringing brought brought",
    ],
)
def test_a_verb_is_inflected_and_its_forms_share_a_root(forms):
    base, *others = forms.split()
    assert [inflected(base, tag) for tag in ("VBZ", "VBG", "VBD", "VBN")] == others
    assert set(map(root, others)) == {root(base)}


def test_articles_follow_the_sound():
    assert [article_for(word) for word in ("hour", "user", "update", "plan")] == ["an", "a", "an", "a"]
