from concurrent.futures import ThreadPoolExecutor

from hypothesis import example, given, settings
from hypothesis import strategies as st

from detection.syntax.japanese import parse
from translation.text.protected import Protector


def phrases(text):
    [tree] = parse([text], Protector())
    return [(phrase.span.of(text), phrase.head) for phrase in tree.phrases]


def test_bunsetsu_and_their_heads():
    assert phrases("私は赤い花を買った。") == [("私は", 3), ("赤い", 2), ("花を", 3), ("買った。", None)]


def test_a_protected_span_is_never_cut():
    assert ("`git commit -m 修正を 保存する`を", 2) in phrases("彼は`git commit -m 修正を 保存する`を実行した。")


def test_offsets_are_code_points():
    [tree] = parse(["𠮷田さんは😀と書いた。"], Protector())
    assert [word.start for word in tree.phrases[-1].words if word.lexeme.lemma == "書く"] == [7]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"猫をは。、「」 　\t\n\0😀𠮷ｶﾞ\u3099\u200b3Ж", "走った", "#12"]), min_size=1).map("".join)
)
@example("Web サイトを　見て\tください。 ")
@example("詳しくは…窓口へ(￣ ￣)")
@example("雨です。傘を持ちます。")
def test_any_text_gives_one_tree_that_joins_back_exactly(text):
    found = phrases(text)
    assert "".join(phrase for phrase, _ in found) == text
    assert all(number < head < len(found) for number, (_, head) in enumerate(found[:-1]))


def test_ten_threads_at_once():
    texts = [f"私は{number}冊の本を読んだ。" for number in range(10)]
    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(phrases, texts)) == list(map(phrases, texts))
