from itertools import islice

import pytest

from tests.translation.formats.test_tagged_documents import opened, seg, texts, unit, written, xliff
from tests.translation.formats.tmx.support import tmx, tu
from translation.errors import UserError
from translation.formats.documents import notices_of, targets_of
from translation.formats.documents.sentences import sentences_in
from translation.formats.documents.xml_file import XmlFile
from translation.markup import chips
from translation.markup.breaches import breach_in
from translation.text.protected import Protector

SOURCE, TARGET = "<source>40度以下</source>", "<target{}>40 degrees or less</target>"
TRANSLATED = SOURCE + TARGET.format("")


def version_1(status):
    return xliff(unit(SOURCE + TARGET.format(status)))


def version_2(status, content=TRANSLATED, more=""):
    segments = f"<segment{status}>{content}</segment>{more}"
    return f'<xliff version="2.0" srcLang="ja" trgLang="en"><file><unit id="1">{segments}</unit></file></xliff>'


def trados(status):
    return xliff(unit(f'{SOURCE}{TARGET.format("")}<sdl:seg-defs><sdl:seg id="1"{status}/></sdl:seg-defs>'))


def memoq(status):
    return xliff(unit(SOURCE + TARGET.format(""), status))


FINISHED = [
    (version_1, ' state="final" state-qualifier="exact-match"', ' state="needs-review-translation"'),
    (version_2, ' state="final"', ' state="initial"'),
    (trados, ' conf="ApprovedSignOff" origin="tm" percent="100"', ' conf="Draft" origin="interactive"'),
    (
        memoq,
        ' mq:percent="101" mq:status="Proofread" mq:segmentproofread="segmentproofread"',
        ' mq:status="PartiallyEdited"',
    ),
]


@pytest.mark.parametrize(("file", "status"), [each[:2] for each in FINISHED])
def test_approving_a_finished_translation_changes_nothing(file, status):
    assert written(opened(file(status)), [None, None], standing="approved").decode() == file(status)


@pytest.mark.parametrize("languages", [["ja"], ["ja", "en"]])
@pytest.mark.parametrize(("file", "status", "lowered"), FINISHED)
def test_a_translation_is_no_longer_final_once_its_source_is_revised(file, status, lowered, languages):
    def exported(source):
        return written(opened(file(status)), [source, None][: len(languages)], languages=languages, standing=None)

    assert exported("60度以上").decode() == file(lowered).replace("40度以下", "60度以上")
    assert exported("40度以下").decode() == file(status)


@pytest.mark.parametrize(
    ("file", "before", "after"),
    [
        (trados, ' origin="tm" percent="100" conf="Draft"', ' origin="tm" percent="100" conf="ApprovedTranslation"'),
        (
            memoq,
            ' mq:percent="101" mq:status="PreTranslated"',
            ' mq:percent="101" mq:status="Proofread" mq:segmentproofread="segmentproofread"',
        ),
    ],
)
def test_an_approval_keeps_where_the_translation_came_from(file, before, after):
    assert written(opened(file(before)), [None, None], standing="approved").decode() == file(after)


def test_a_replaced_memoq_target_is_no_longer_a_match():
    result = written(opened(memoq(FINISHED[-1][1])), [None, "Up to 40"], standing="corrected").decode()
    assert result == memoq(' mq:status="ManuallyConfirmed"').replace("40 degrees or less", "Up to 40")


def test_a_file_for_another_language_is_never_relabelled():
    document = opened(xliff(unit(SOURCE), languages='source-language="ja" target-language="fr"'))
    assert targets_of(document) == {"fr"}
    with pytest.raises(UserError, match="for translation into fr, so it cannot hold en"):
        written(document, [None, "Up to 40"])


@pytest.mark.parametrize("state", ["new", "needs-translation"])
def test_a_target_that_the_file_calls_untranslated_is_no_translation(state):
    assert [passage.given for passage in opened(version_1(f' state="{state}"')).passages()] == [{}]


@pytest.mark.parametrize(("between", "space"), [("", " "), ("<ignorable><source> </source></ignorable>", "")])
def test_english_segments_of_one_unit_have_one_space_between_them(between, space):
    file = version_2("", "<source>一。</source>", f"{between}<segment><source>二。</source></segment>")
    result = written(opened(file), [None, "One."], [None, "Two."]).decode()
    assert f"<target>One.{space}</target>" in result and "<target>Two.</target>" in result


def test_a_locked_segment_gets_an_empty_target():
    defined = '<sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2" locked="true"/></sdl:seg-defs>'
    file = xliff(unit(f"<seg-source>{seg(1, '一。')}{seg(2, '固定。')}</seg-source>{defined}"))
    assert f"<target>{seg(1, 'One.')} {seg(2, '')}</target>" in written(opened(file), [None, "One."]).decode()


def test_a_tag_that_only_the_target_has_is_shown_and_survives_a_correction():
    content = '<source><x id="1"/>源氏物語</source><target><x id="1"/>The <g id="7">Genji</g></target>'
    [passage] = (document := opened(xliff(unit(content)))).passages()
    [sentence] = sentences_in(passage, Protector(), "ja")
    assert passage.given["en-US"].text == "‹1/›The ‹2›Genji‹/2›"
    result = written(document, [None, "‹1/›The ‹2›Tale of Genji‹/2›"]).decode()
    assert '<x id="1"/>The <g id="7">Tale of Genji</g></target>' in result
    _, codes = chips.for_translation(sentence.text, sentence.codes)
    assert breach_in("‹1/›Genji", codes) is breach_in("‹1/›‹2›Genji‹/2›", codes) is None
    assert breach_in("‹1/›‹2›Genji", codes) == ("lost", ["‹/2›"])
    assert breach_in(sentence.text, sentence.codes) is None
    assert breach_in("‹1/›‹2›源氏‹/2›", sentence.codes).fault == "unknown"


def test_codes_that_cannot_be_reordered_keep_their_order():
    source = '<source><ph id="1" canReorder="firstNo"/>と<ph id="2" canReorder="no"/>と<ph id="3"/></source>'
    [passage] = opened(version_2("", source)).passages()
    assert breach_in("‹3/›, ‹1/› and ‹2/›", passage.codes) is None
    assert breach_in("‹2/›, ‹1/› and ‹3/›", passage.codes) == ("reordered", ["‹1/›", "‹2/›"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlf", xliff(unit(f"<source>表{'<x/>' * 501}</source>"), unit("<source>文</source>"))),
        ("a.tmx", tmx(tu(ja=f"表{'<ph/>' * 501}"), tu(ja="文"))),
    ],
    ids=["xliff", "tmx"],
)
def test_a_segment_with_too_many_tags_is_left_alone_with_a_notice(name, content):
    assert texts(content, name=name) == ["文"]
    assert notices_of(opened(content, name)) == ["too many tags"]
    assert written(opened(content, name), ["章"], languages=["ja"]).decode() == content.replace("文", "章")


@pytest.mark.parametrize("sentences_read", [0, 1, None])
@pytest.mark.parametrize(
    ("name", "content", "targets"),
    [
        ("a.xlf", xliff(unit("<source>文</source>"), unit(f"<source>表{'<x/>' * 501}</source>")), {"en-US"}),
        ("a.tmx", tmx(tu(ja="文"), tu(ja=f"表{'<ph/>' * 501}")), set()),
    ],
    ids=["xliff", "tmx"],
)
def test_one_whole_pass_gives_the_notices_and_the_languages(monkeypatch, name, content, targets, sentences_read):
    passes, elements = [], XmlFile.elements
    monkeypatch.setattr(XmlFile, "elements", lambda *arguments: passes.append(1) or elements(*arguments))
    document = opened(content, name)
    list(islice(document.passages(), sentences_read))
    assert (notices_of(document), targets_of(document)) == (["too many tags"], targets)
    assert len(passes) == 1 + (sentences_read == 1)
