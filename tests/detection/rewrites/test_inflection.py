import pytest

from detection.rewrites.endings import carry_over
from detection.syntax.inflection import forms
from translation.text.words import Analysable, words


def carried(text, old, new):
    found = carry_over(text, words(Analysable.of(text)), text.index(old[0]), old, new)
    return found and text[: found[0].start] + found[1] + text[found[0].end :]


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("変える", "変えた 変えます 変えない"),
        ("帰る", "帰った 帰ります 帰らない"),
        ("足りる", "足りた 足ります 足りない"),
        ("借りる", "借りた 借ります 借りない"),
        ("切る", "切った 切ります 切らない"),
        ("信じる", "信じた 信じます 信じない"),
        ("良くなる", "良くなった 良くなります 良くならない"),
        ("泳ぐ", "泳いだ 泳ぎます 泳がない"),
        ("買う", "買った 買います 買わない"),
        ("行く", "行った 行きます 行かない"),
        ("ある", "あった あります ない"),
        ("持ってくる", "持ってきた 持ってきます 持ってこない"),
        ("専念する", "専念した 専念します 専念しない"),
        ("くださる", "くださった くださいます くださらない"),
        ("いい", "よかった いいです よくない"),
        ("静かだ", "静かだった 静かです 静かではない"),
    ],
)
def test_each_conjugation(citation, expected):
    assert [forms(citation)[name][0] for name in ("past", "polite", "negative plain")] == expected.split()


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("本を読んでいます。", "読む", "見る", "本を見ています。"),
        ("本を読みませんでした。", "読む", "閲覧する", "本を閲覧しませんでした。"),
        ("本を読まなければならない。", "読む", "見る", "本を見なければならない。"),
        ("本を読ませてください。", "読む", "閲覧する", "本を閲覧させてください。"),
        ("本を見てるよ。", "見る", "読む", "本を読んでるよ。"),
        ("本が読まれる。", "読む", "閲覧する", "本が閲覧される。"),
        ("本を読もう。", "読む", "見る", "本を見よう。"),
        ("本を読みたい。", "読む", "閲覧する", "本を閲覧したい。"),
        ("耳が聞こえませんでした。", "耳が聞こえない", "難聴だ", "難聴でした。"),
        ("手が空いていたら来て。", "手が空く", "暇だ", "暇だったら来て。"),
        ("頭が固い人だ。", "頭が固い", "頑固だ", "頑固な人だ。"),
        ("頭が固いので困る。", "頭が固い", "頑固だ", "頑固なので困る。"),
        ("頭が固いでしょう。", "頭が固い", "頑固だ", "頑固でしょう。"),
        ("多忙ではありません。", "多忙だ", "忙しい", "忙しくありません。"),
    ],
)
def test_tense_negation_and_politeness_carry_over(text, old, new, expected):
    assert carried(text, old, new) == expected


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("手が空いた。", "手が空く", "暇だ"),  # became free, not was free
        ("秘密を守ってください。", "秘密を守る", "口が堅い"),
        ("本を見ちゃう。", "見る", "読む"),
        ("多忙でもない。", "多忙だ", "忙しい"),
        ("難しくない。", "難しい", "簡単ではない"),
        ("食べられる。", "食べる", "食う"),  # passive or potential, which 食う tells apart
    ],
)
def test_an_ending_that_the_new_predicate_cannot_take_gives_nothing(text, old, new):
    assert carried(text, old, new) is None
