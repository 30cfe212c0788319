import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text.amounts import english_amounts, in_english, in_japanese, japanese_amounts
from translation.text.message import find_sentences
from translation.text.plain_wording import plain_wording
from translation.text.protected import Protector
from translation.text.spans import Span
from translation.text.words import Analysable, words


def plain(text, language="ja", terms=()):
    return plain_wording(text, language, Protector(terms).find(text)).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (f"3月15日{day}", "3月15日(金曜日)")
            for day in ("（金）", "(金)", "【金】", "［金］", "〈金〉", "㈮", " (金)")
        ),
        ("2/23（金・祝）", "2/23金曜日(祝日)"),
        ("受付は月～金、休みは（土・日）", "受付は月曜日～金曜日、休みは(土曜日、日曜日)"),
        ("第1・3（土）", "第1・3(土曜日)"),
        ("昭和５８年６月２８日", "1983年６月２８日"),
        ("令和 6 年 5 月 6 日（月・振休）に 300 万円", "2024年5月6日月曜日(祝日)に 300万円"),
        ("令和元年5月1日", "2019年5月1日"),
        ("平成三十一年四月三十日", "2019年4月30日"),
        ("大正12年と明治元年と㍻2年", "1923年と1868年と1990年"),
        ("R6年度はR6.4.1から", "2024年度は2024年4月1日から"),
        ("令和5～7年度", "2023～2025年度"),
        ("令和5年から10年間", "2023年から10年間"),
        ("令和6年（2024年）と1895（明治28）年", "2024年と1895年"),
        ("昭和50年代", "1975年から1984年"),
        ("一億二千三百四十五万六千七百八十九円", "1億2345万6789円"),
        ("二〇二四年に二十五人と壱萬円", "2024年に25人と1万円"),
        ("3～5万円と5000～1万円", "3万～5万円と5000～1万円"),
        ("1通300円、3個500円", "1通あたり300円、3個で500円"),
        ("9時～17時", "午前9時～午後5時"),
        ("在留（ざいりゅう）カードを　持（も）って", "在留カードを持って"),
        ("今日《きょう》は｜学校《がっこう》へ行[い]く", "今日は学校へ行く"),
        ("申し込み【もうしこみ】は3日{みっか}、山田（ヤマダ）まで", "申し込みは3日、山田まで"),
        ("<ruby>在留<rp>(</rp><rt>ざいりゅう</rt><rp>)</rp></ruby>カード", "在留カード"),
        ("ごみは　朝に　出して　ください　ありがとう", "ごみは朝に出してください　ありがとう"),
    ],
)
def test_shorthand_is_spelled_out(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "期間（月）とメダル（金）と生年（月・日）と建設業（土木）",
        "1月～3月、4月1日500円",
        "十分に注意して、八百屋と千葉と七五三へ。万一なら数十人と二三十人。",
        "果物（りんご）、会議（オンライン）、資料（あれば）、選択肢（ア）",
        "<ruby> タグと、S3とR1.2と政令5年",
        "`令和6年（れいわ）`",
        "お疲れ様です 明日休みます",
    ],
)
def test_what_only_looks_like_shorthand_is_left(text):
    assert plain(text) == text


def test_a_term_of_the_writer_is_left():
    assert plain("令和6年度予算は令和7年に", terms=["令和6年度予算"]) == "令和6年度予算は2025年に"


def test_english_is_spelled_out_too():
    assert plain("Mon-Fri, or March 16 (Sat), 3-5 million", "en") == (
        "Monday-Friday, or Saturday, March 16, 3 million-5 million"
    )
    assert plain("Sun Microsystems sat on it.", "en") == "Sun Microsystems sat on it."


@pytest.mark.parametrize(
    ("word", "typed"), [("1983年", "昭和５８年"), ("金曜日", "（金）"), ("在留", "在留"), ("カード", "カード")]
)
def test_a_stretch_is_traced_back_to_the_text_as_typed(word, typed):
    text = "昭和５８年６月２８日（金）に　在留（ざいりゅう）カードを　もらう"
    wording = plain_wording(text, "ja")
    start = wording.text.index(word)
    assert wording.typed(Span(start, start + len(word))).of(text) == typed


PARTS = "令和 R 元 6 ６ . 年 月 日 （ ） 金 ～ 十 二 〇 万 数 円 1通 持 も を 時 17 <ruby> <rt> </ruby> \u3000"


@given(st.lists(st.sampled_from(PARTS.split(" "))))
def test_any_text_has_a_plain_wording_that_leads_back_into_it(parts):
    text = "".join(parts)
    wording = plain_wording(text, "ja")
    for at in range(len(wording.text)):
        start, end = wording.typed(Span(at, at + 1))
        assert 0 <= start <= end <= len(text)


def test_a_reading_is_part_of_its_word_and_no_word_itself():
    text = "この<ruby>在留<rt>ざいりゅう</rt></ruby>カードを持（も）って"
    found = words(Analysable.of(text, Protector().find(text)))
    assert [text[start:end] for start, end, _ in found] == [
        *("この", "<ruby>在留<rt>ざいりゅう</rt></ruby>", "カード", "を", "持（も）っ", "て")
    ]
    assert found[4].lexeme.lemma == "持つ"


def test_chat_markup_ends_no_sentence_and_a_shortcode_stays_with_its_own():
    text = "<@U012AB3CD> さん、<!here> 資料です！ :bow: <https://example.com/a|見て！設計書>です。"
    assert [each.text for each in find_sentences(text, Protector())] == [
        "<@U012AB3CD> さん、<!here> 資料です！ :bow:",
        "<https://example.com/a|見て！設計書>です。",
    ]


@given(st.integers(1, 10**15), st.integers(0, 9))
def test_an_amount_is_read_as_it_was_written_in_either_language(digits, zeros):
    value = digits // 10**zeros * 10**zeros
    assert [amount.value for amount in japanese_amounts(in_japanese(value))] == [value]
    assert [amount.value for amount in english_amounts(in_english(value))] == [value]
