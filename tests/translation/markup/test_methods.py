import pytest

from tests.scripted import ScriptedEngine
from tests.translation.markup.support import FIGURE_2_ENGLISH, contents, read_by_lxml
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.markup.errors import has_same_tags
from translation.markup.fragments import parse
from translation.markup.methods import METHODS, MarkupTranslator, training_text

NESTED = "<b><i>申請書を</i></b><b><i>窓口に出します。</i></b>"
PLACEHOLDERS = '%1$sさん、<span class="n">{count}</span>件あります。'


def scripted(fragment, method, answer, source="en", target="fr"):
    engine = ScriptedEngine(lambda text, *_: answer(text))
    [segment] = MarkupTranslator(Translator(engine), source, target).translate([parse(fragment)], method)
    return segment, engine.sent


@pytest.fixture(scope="module")
def translator(engine_folder):
    return Translator(CTranslateEngine(engine_folder, threads=1))


@pytest.fixture(params=["with the encoder", "without"])
def project(request, translator):
    """With a real engine. Whatever it says, the words are those of the plain translation and the tags are all there."""
    encoder = None if request.param == "without" else request.getfixturevalue("encoder")

    def translate(fragment, *pair):
        source = parse(fragment)
        [segment] = MarkupTranslator(translator, *pair, encoder).translate([source])
        assert "".join(read_by_lxml(segment.xml).itertext()) == translator.translate([source.text], *pair)[0].text
        assert has_same_tags(parse(segment.xml), source)
        return segment

    return translate


def test_a_sentence_cut_by_tags_is_translated_as_one(project):
    assert all(text for _, text in contents(project(NESTED, "ja", "en")))


def test_every_placeholder_comes_once_unchanged(project):
    written = project(PLACEHOLDERS, "ja", "en").xml
    assert written.count("%1$s") == written.count("{count}") == written.count('<span class="n">{count}</span>') == 1


def test_no_pair_is_left_empty_and_no_placeholder_goes_to_the_front(project):
    segment = project('Enter up to <x id="1"/> letters in the <b>name</b> box.', "en", "ja")
    assert dict(contents(segment))["<b>"].strip() and not segment.xml.startswith("<x")


def test_spaces_and_quotation_marks_stay_outside(project):
    inside = [text for _, text in contents(project("Choose '<b>Print</b>' and then '<b>OK</b>'.", "en", "ja"))]
    assert all(text and text == text.strip(" '\"「」『』") for text in inside)


def test_a_url_is_untouched(project):
    segment = project("Go to <codeph>https://city.example/tax</codeph>.", "en", "ja")
    assert contents(segment) == [("<codeph>", "https://city.example/tax")]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("fragment", [FIGURE_2_ENGLISH, NESTED, PLACEHOLDERS, 'a  <g id="1"> b &amp; c</g>.', ""])
def test_an_engine_that_copies_gives_the_fragment_back(method, fragment):
    assert scripted(fragment, method, str)[0].xml == fragment


def test_transform_translates_each_zone_as_a_block():
    blocks = {"申請書を": "the form", "窓口に出します。": "goes to the counter."}
    segment, sent = scripted(NESTED, "transform", blocks.get, "ja", "en")
    assert sent == list(blocks)
    assert segment.xml == "<b><i>the form</i></b> <b><i>goes to the counter.</i></b>"


@pytest.mark.parametrize("method", METHODS)
def test_the_engine_is_sent_what_it_was_trained_on(method):
    assert scripted(FIGURE_2_ENGLISH, method, str)[1] == [training_text(parse(FIGURE_2_ENGLISH), method)]


def test_markup_that_the_engine_breaks_is_still_a_fragment():
    segment, _ = scripted("Press <b>Save</b>.", "partial", lambda text: text.replace("</b>", ""))
    assert segment.xml == "Press &lt;b&gt;Save."


def test_a_line_break_parts_words():
    assert scripted("one<br/>two", "project", str)[1] == ["one two"]


def test_a_placeholder_keeps_a_space_on_each_side():
    segment, _ = scripted("Enter 3 to <x/> letters.", "project", lambda _: "Entrez 3 à lettres.")
    assert segment.xml == "Entrez 3 à <x/> lettres."


def test_the_reading_of_a_ruby_is_not_translated():
    fragment = "<ruby>在留<rp>(</rp><rt>ざいりゅう</rt><rp>)</rp></ruby>カード"
    segment, sent = scripted(fragment, "project", lambda text: "residence card", "ja", "en")
    assert sent[0] == "在留カード" and segment.text == "residence card"
    assert has_same_tags(parse(fragment), segment)


@pytest.mark.parametrize(
    ("fragment", "source", "answer", "wanted"),
    [
        ('<x id="1"/>さんが参加しました。', "ja", "joined.", '<x id="1"/> joined.'),
        ('<x id="1"/> a rejoint.', "fr", "joined.", '<x id="1"/> joined.'),
        ('<x id="1"/>Bonjour.', "fr", "Hello.", '<x id="1"/>Hello.'),
        ("<br/>参加しました。", "ja", "Joined.", "<br/>Joined."),
    ],
)
def test_a_placeholder_that_stands_as_a_word_is_not_glued_to_the_next(fragment, source, answer, wanted):
    assert scripted(fragment, "project", lambda _: answer, source, "en")[0].xml == wanted


@pytest.mark.parametrize(("order", "wanted"), [("", ["2", "1"]), (' canReorder="no"', ["1", "2"])])
def test_tags_that_may_not_be_reordered_are_not(order, wanted):
    fragment = f'The <pc id="1"{order}>national</pc> <pc id="2"{order}>programme</pc> ends.'
    segment, _ = scripted(fragment, "project", lambda _: "Le programme national se termine.")
    assert [each.get("id") for each in read_by_lxml(segment.xml)] == wanted


@pytest.mark.parametrize(("phrase", "wanted"), [("<b>generally</b>", "en général"), ("in <b>general</b>", "général")])
def test_a_tag_on_one_word_takes_the_whole_expression_that_translates_it(phrase, wanted):
    segment, _ = scripted(f"Trains are {phrase} rapid.", "project", lambda _: "Les trains sont en général rapides.")
    assert contents(segment) == [("<b>", wanted)]
