"""The checks of numbers, dates and negation, on the shorthand that people write."""

import pytest

from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison
from translation.text.protected import Protector


def findings(text, translation, back=""):
    source, target = ("en", "ja") if text.isascii() else ("ja", "en")
    found = named_findings(Comparison(text, translation, back, target, Protector(), source))
    return [(each.code, each.span.of(text)) for each in found if each.code.startswith(("number", "date", "negation"))]


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("この不具合は修正されていません。", "This bug has been fixed.", ("negation_lost", "修正されていません")),
        ("原因は確認できていません。", "We have confirmed the cause.", ("negation_lost", "確認できていません")),
        ("書類は届いておりません。", "The documents have arrived.", ("negation_lost", "届いておりません")),
        ("駐車場はご利用いただけません。", "You can use the car park.", ("negation_lost", "利用いただけません")),
        ("会議は3月5日です。", "The meeting is on May 3.", ("date", "3月5日")),
        ("会議は3/5です。", "The meeting is on the 3rd of May.", ("date", "3/5")),
        ("3月5日から4月6日まで", "From March 6 to April 5", ("date", "3月5日")),
        ("The meeting is on March 5.", "会議は5月3日です。", ("date", "March 5")),
        ("3月15日（金）", "March 15 (in gold)", ("date", "（金）")),
        ("3月15日【金】", "Thursday, March 15", ("date", "【金】")),
        ("昭和５８年６月２８日", "June 28th, 58", ("date", "昭和５８年")),
        ("令和元年5月1日", "May 1st of the year", ("date", "令和元年")),
        ("監査は再来週です。", "The audit is next week.", ("date", "再来週")),
        ("予算は300万円です。", "The budget is 30M yen.", ("number", "300万")),
        ("費用（ひよう）は三百二十円です。", "It costs 230 yen.", ("number", "三百二十")),
        ("1通300円", "1 300 yen", ("number", "1通300円")),
        ("マイナス20度で保管します。", "Store it at 20 degrees.", ("number", "マイナス20")),
    ],
)
def test_a_fault_is_named_where_it_was_typed(text, translation, expected):
    assert expected in findings(text, translation)


@pytest.mark.parametrize(
    ("text", "translation", "codes"),
    [
        ("携帯は０９０－１２３４－５６７８です。", "My mobile is 090-1234-5678.", []),
        ("携帯は０９０－１２３４－５６７８です。", "My mobile is 90-1234-5678.", ["name"]),
        ("締切は2024.3.5です。", "The deadline is March 5, 2024.", []),
        ("締切は2024.3.5です。", "The deadline is May 3, 2024.", ["date"]),
    ],
)
def test_a_protected_number_may_change_its_form_but_not_its_digits(text, translation, codes):
    assert [each.code for each in named_findings(Comparison(text, translation, "", "en", Protector()))] == codes


def test_a_negation_is_lost_though_another_word_might_have_said_it():
    assert findings("項目は確認できていません。", "We checked all the items.", "すべての項目を確認しました。") == [
        ("negation_lost", "確認できていません")
    ]


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("300万円です。", "It is 3M yen."),
        ("15億円と3000円です。", "It is ¥1.5bn and 3k."),
        ("予算は3～5万円です。", "The budget is 30 to 50 thousand yen."),
        ("幅は3メートルです。", "It is 3m wide."),
        ("1234567円です。", "The figure is 1234567."),
        ("It costs $3M.", "300万ドルです。"),
        ("おはようございます、昨夜の件です", "Good morning, about last night"),
        ("こんにちは、今朝の件です。", "Good afternoon, this is about this morning."),
        ("Good morning, about last night", "おはようございます、昨夜の件です"),
        ("昭和５８年６月２８日", "28 June 1983"),
        ("昭和58年です。", "It is the 58th year of Shōwa."),
        ("令和元年度とR6年度", "FY2019 and FY2024"),
        ("昭和50年代の家です。", "It is a house from the late 1970s."),
        ("It opened in 2019.", "令和元年に開きました。"),
        ("3月5日（金）と7日（日）", "Fri, Mar. 5 and Sun the 7th"),
        ("土曜日と日曜日は休みます。", "We rest on weekends."),
        ("3月25日です。", "It is on 25/3."),
        ("1通300円", "300 yen a copy"),
        ("9時～17時", "9:00 to 17:00"),
        ("この不具合は修正されていません。", "This bug has yet to be fixed."),
        ("この不具合は修正されていません。", "This bug remains open."),
        ("申（もう）し訳（わけ）ありません。", "I apologise."),
    ],
)
def test_another_way_to_write_it_is_no_fault(text, translation):
    assert findings(text, translation) == []
