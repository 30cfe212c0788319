import pytest
from hypothesis import given

from benchmarks.markup import tagged_pairs
from tests.translation.markup.support import contents, fragments, read_by_lxml, texts
from translation.markup.errors import exactly_placed, has_same_tags
from translation.markup.fragments import parse
from translation.markup.projection.projector import Projector


def projected(source, translation, encoder=None, translate=None):
    return Projector(encoder).project([parse(source)], [translation], translate)[0]


@given(fragments, texts)
def test_every_tag_comes_through_once_and_the_text_is_untouched(source, translation):
    written = projected(source, translation).xml
    assert len(list(read_by_lxml(written).iter())) == len(list(read_by_lxml(source).iter()))
    assert parse(written).text == translation
    assert has_same_tags(parse(written), parse(source))


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("Choose '<b>Print</b>' and then '<b>OK</b>'.", "「<b>印刷</b>」を選択してから「<b>OK</b>」を選択します。"),
        ("Choose '<b>Print</b>' and then '<b>OK</b>'.", "Choisissez « <b>Imprimer</b> » puis « <b>OK</b> »."),
        ("Go to <codeph>https://city.example/tax</codeph>.", "<codeph>https://city.example/tax</codeph>に進みます。"),
        ("Open the <b>Calendar</b> menu.", "<b>カレンダー</b>メニューを開きます。"),
        ("From <a>10</a> to <b>25</b> <i>CO<sub>2</sub></i>", "<i>CO<sub>2</sub></i> : de <a>10</a> à <b>25</b>"),
        ('<g id="1">(3)<x id="2"/>The rule applies. </g>', '<g id="1">(3)<x id="2"/>La règle s’applique. </g>'),
        ("It runs on <x/> 2.0 and later.", "Il fonctionne sous <x/> 2.0 et au-delà."),
        ("Press <x/> now.", "<x/>を今すぐ押します。"),
    ],
)
def test_spelling_and_punctuation_place_tags_without_the_encoder(source, wanted):
    assert projected(source, parse(wanted).text).xml == wanted


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("Send the <a>invoice</a> before the <b>meeting</b>.", "<b>会議</b>の前に<a>請求書</a>を送ってください。"),
        ("<b>赤い</b>車を<i>昨日</i>買いました。", "I bought a <b>red</b> car <i>yesterday</i>."),
        ("A cat saw a dog, and the <b>cat</b> ran.", "Un chat a vu un chien, et le <b>chat</b> a couru."),
        ("She sold <a>the <b>white</b> house</a> today.", "Elle a vendu <a>la maison <b>blanche</b></a> hier."),
        ("Enter up to <x/> letters in the <b>name</b> box.", "<b>名前</b>ボックスに最大<x/>文字を入力します。"),
    ],
)
def test_the_encoder_follows_words_that_move(source, wanted, encoder):
    assert projected(source, parse(wanted).text, encoder).xml == wanted


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("Send the <a>invoice</a> before the <b>meeting</b>.", "<b>会議</b>の前に<a>請求書</a>を送ってください。"),
        ("<i>昨日</i>、<b>傘</b>を買いました。", "I bought <b>umbrellas</b> <i>yesterday</i>."),
        ("<b>鍵</b>は受付に返してください。", "Please return the <b>keys</b> to reception."),
    ],
)
def test_the_dictionary_follows_words_that_move_without_the_encoder(source, wanted):
    assert projected(source, parse(wanted).text).xml == wanted


def test_a_phrases_own_translation_finds_it_without_the_encoder():
    source, translation = "Send the <a>invoice</a> before the <b>meeting</b>.", "회의 전에 청구서 보내세요."
    glossary = {"invoice": "청구서", "meeting": "회의"}
    segment = projected(source, translation, translate=lambda phrases: [glossary[phrase] for phrase in phrases])
    assert contents(segment) == [("<b>", "회의"), ("<a>", "청구서")]


def test_a_phrase_whose_own_translation_stands_in_the_sentence_takes_all_of_it():
    source = "質問があれば、<b>総務部</b>に連絡してください。"
    translation = "If you have any questions, please contact the General Affairs Department."
    segment = projected(source, translation, translate=lambda phrases: ["general affairs department"])
    assert contents(segment) == [("<b>", "General Affairs Department")]


def test_a_text_tagged_throughout_stays_so():
    segment = projected("<b>申請書を</b><i>窓口に出します。</i>", "I will hand in the form at the counter.")
    assert " ".join(text for _, text in contents(segment)) == segment.text


def test_overlapping_codes_still_begin_before_they_end():
    source = '<bx id="1"/>10 <bx id="2"/>20 x <ex id="1"/>y 30 z 40<ex id="2"/> 50 <b>60</b>'
    written = projected(source, "60 50 40 z 30 y x 20 10").xml
    assert all(written.index(f'<bx id="{pair}"/>') < written.index(f'<ex id="{pair}"/>') for pair in "12")


def test_a_text_too_long_to_align_keeps_its_tags():
    source = "one two " * 1500 + "<b>three</b> " + "four five " * 1500
    segment = projected(source, "un deux " * 1500 + "trois " + "quat cinq " * 1500)
    assert contents(segment) == [("<b>", "trois")]


@pytest.mark.parametrize(("name", "least"), [("glossary-en-fr", 0.93), ("software-en-ja", 0.8)])
def test_placement_on_public_sets(name, least, shared, encoder):
    pairs = tagged_pairs(shared / "data" / "eval" / f"tagged-{name}.tsv")[::4]
    sources, references = zip(*pairs, strict=True)
    placed = Projector(encoder).project(sources, [reference.text for reference in references])
    assert sum(map(exactly_placed, placed, references)) >= least * sum(len(each.elements) for each in sources)
