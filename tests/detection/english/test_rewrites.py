import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.languages import Language
from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary
from detection.lexicon.english_idioms import SLOTS, glossary
from detection.measures.base import Setting
from detection.measures.paper import PaperMeasure
from detection.rewrites.original import Original
from detection.rewrites.other_languages.proposers import EnglishProposer
from detection.rewrites.rewriter import Rewriter
from tests.detection.english.test_detection import round_trip_engine
from translation.engines.translator import Translator
from translation.text.protected import Protector


@pytest.fixture
def proposals(english, lexicon):
    def propose(text, origin, back="", accepted=(), ask_chat=None):
        analysis = {"text": text, "back_translation": back, "flagged": [{"start": 0, "end": len(text)}]}
        original = Original(analysis, english.parse([text], Protector())[0], Protector())
        edits = EnglishProposer(english, Dictionary(lexicon), accepted, ask_chat).propose([original])[original]
        return [edit.applied_to(text) for edit in edits if edit.origin == origin]

    return propose


@pytest.mark.parametrize(
    ("text", "origin", "expected"),
    [
        ("We purchased it.", "synonym", "We bought it."),
        ("An automobile is waiting.", "synonym", "A car is waiting."),
        ("We sell automobiles.", "synonym", "We sell cars."),
        ("We had an altercation.", "definition", "We had a noisy quarrel."),
        ("She is an irate customer.", "definition", "She is an angry customer."),
        ("We want to make better the design.", "headword", "We want to improve the design."),
        ("He is putting it off.", "glossary", "He is postponing it."),
        ("She has kept me in the loop.", "glossary", "She has kept me informed."),
        ("Send me the ballpark figures.", "glossary", "Send me the rough estimates."),
        ("Send it ASAP.", "glossary", "Send it as soon as possible."),
    ],
)
def test_a_replacement_takes_the_form_of_what_it_replaces(proposals, text, origin, expected):
    assert expected in proposals(text, origin)


def test_words_that_came_back_or_are_quoted_are_left_alone(proposals):
    assert proposals("We purchased it.", "synonym", back="We will purchase it.") == []
    assert proposals('It says "we purchased it".', "synonym") == []
    assert proposals("The set up was easy.", "glossary") == []


def test_an_accepted_edit_is_offered_in_another_inflection(proposals):
    accepted = [("Tackled", "Worked on"), ("the", "a")]
    assert proposals("She is tackling the problem.", "accepted", accepted=accepted) == [
        "She is working on the problem."
    ]


def test_a_chat_model_must_keep_names_and_negation(proposals):
    reply = "1. We cannot ask Lee.\n2. We can ask Lee.\n3. We cannot ask him.\n4. リーには聞けません。"
    assert proposals("We can't ping Lee.", "chat", ask_chat=lambda *_: reply) == ["We cannot ask Lee."]


def test_every_slot_of_a_plain_equivalent_is_in_its_expression():
    expressions = [expression for filed in glossary().values() for expression in filed]
    assert expressions
    for expression in expressions:
        assert SLOTS.keys() & " ".join(expression.plain).split() <= set(expression.roots), expression


def suggestions(language, folder, text, hard_word, accepted=()):
    translator = Translator(round_trip_engine(lambda text: "Nothing." if hard_word in text else text))
    measure = PaperMeasure(Setting(WordClasses(), translator.protector, language))
    detector = Detector(translator, measure, threshold=0.5, target="ja", source=language)
    rewriter = Rewriter(detector, translator, Dictionary(folder), WordClasses(), None, target="ja", accepted=accepted)
    [offered] = rewriter.suggest(list(detector.analyze([Unit(text)])))
    return [(each["text"], each["origin"], each["underlines"]) for each in offered]


def test_only_the_edit_that_helps_is_offered(english, lexicon):
    offered = suggestions(english, lexicon, "The team purchased 3 automobiles.", "automobile")
    assert offered[0] == ("The team purchased 3 cars.", "synonym", [0])
    assert not any("automobile" in text for text, _, _ in offered)


def test_a_language_with_no_parser_gets_accepted_edits_that_keep_its_numbers(tmp_path):
    arguments = Language("fr"), tmp_path, "Voici 2 bagnoles.", "bagnole"
    assert suggestions(*arguments) == []
    accepted = [("bagnoles", "voitures"), ("2 bagnoles", "3 autos"), ("bagnole", "auto")]
    assert suggestions(*arguments, accepted) == [("Voici 2 voitures.", "accepted", [0])]
