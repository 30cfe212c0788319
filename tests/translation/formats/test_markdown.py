import io
import re
from functools import partial
from random import Random

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from tests.translation.formats.paragraphs import exported, found_in, opened, outline, stand_in, texts
from translation.formats.documents import Replacement
from translation.markup.breaches import breach_in
from translation.markup.chips import CHIP, Code
from translation.memory.chips import Tagging
from translation.text.spans import Span

JUDGE = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin, inline=False)
JUDGE.use(dollarmath_plugin, allow_space=False, allow_digits=False)
WORDS = ["猫です。", "犬を", "見た", "「鳥」", "API", " ", "。", "\\*", "&amp;", "‹1›", "・"]
LONE = ["`a|b`", " ``a`b`` ", "$x_1$", "![図](a.png)", "。<br>", " <https://a.example/b_c> ", "**"]
PAIRS = ["*{}*", "**{}**", " _{}_ ", "~~{}~~", "[{}](a.md)", "[{}][g]", "<b>{}</b>", '[{}](/b "題")', "[手順]{}"]
BLOCKS = [
    *(
        "{}[^1]{}\n",
        "{}\n{}\n",
        "{}  \n{}\n",
        "# {}\n## {} ##\n",
        "{}\n===\n{}\n",
        "- {}\n  {}\n",
        "1. {}\n   - [ ] {}\n",
    ),
    *("> {}\n> {}\n", "> [!NOTE]\n> {}{}\n", "| {} | 題 |\n|---|---|\n| 1 | {} |\n", "{} | 題\n--|--\n題 | {}\n"),
    *("- {}\n\n  ~~~c++\n  {}\n  ~~~\n", "[^1]: {}\n    {}\n", "[h]: /h\n{}{}\n", "    {}\n\n{}\n"),
]
# What an engine or a person may write, much of which means something in Markdown.
NEW = [
    "word",
    " ",
    "a b",
    '"Hi"',
    "1. ",
    "- ",
    "# ",
    "> ",
    "|",
    "*",
    "**",
    "_",
    "`",
    "[g]",
    "[x] ",
    "<i>",
    "\\",
    "$",
    "!",
]
NEW += ["---", "~~", "&amp;", ":", "(a)", "\n", "注意:", "===", " #"]


def structure(markdown):
    """Every block in order, each with all that it holds apart from its words, which a translation may reorder."""

    def marks(token):
        inside = (each for each in token.children or () if each.type not in ("text", "softbreak"))
        return sorted((each.type, str(each.attrs), each.content * (each.type != "image")) for each in inside)

    return [(t.type, t.tag, t.attrs, marks(t) if t.type == "inline" else t.content) for t in JUDGE.parse(markdown)]


def line(random, depth=0):
    pieces = random.choices([WORDS, LONE, PAIRS], [5, 1, 2 - depth], k=random.randint(1, 4))
    return "".join(random.choice(each).format(each is PAIRS and line(random, depth + 1)) for each in pieces)


def reworded(random, text):
    """Keeps the chips, the code and the addresses, but shuffles them as a translation may, and replaces all else."""
    levels = [[]]
    for kept in re.findall(f"{CHIP}|`[^`]+`|https://[\\w./]+", text):
        if re.fullmatch(r"‹\d+›", kept):
            levels.append([])
        elif kept.startswith("‹/"):
            inner = among_words(random, levels.pop())
            levels[-1].append(kept.replace("/", "") + inner + kept)
        else:
            levels[-1].append(kept)
    return among_words(random, levels[0]) + (random.choice(NEW).strip() or "x") if random.random() < 0.8 else None


def among_words(random, parts):
    shuffled = [*random.sample(parts, len(parts)), ""]
    return "".join("".join(random.choices(NEW, k=random.randrange(3))) + part for part in shuffled)


def check_an_export(seed):
    random = Random(seed)
    blocks = [random.choice(BLOCKS).format(line(random), line(random)) for _ in range(random.randint(1, 3))]
    source = "\n".join([*blocks, "[g]: /g\n[手順]: /t\n[^1]: 注\n"]).replace("\n", random.choice(["\n", "\r\n"]))
    assert exported(source, "a.md", {}, "ja") == source
    export = exported(source, "a.md", partial(reworded, random), random.choice(["en", "ja"]))
    assert structure(export) == structure(source), (source, export)
    for _, sentence in found_in(opened(source, "a.md")):
        if sentence.codes:
            tagging = Tagging(sentence.text, sentence.codes)
            assert not breach_in(sentence.text, sentence.codes)
            assert tagging.reused(tagging.source, tagging.source) == sentence.text


def test_an_export_parses_to_the_same_structure_as_its_source():
    for seed in range(200):
        check_an_export(seed)


@pytest.mark.parametrize(
    "layout",
    [
        "~~~ python\n猫です。\n~~~\n{0}\n\n~~~c++\n猫です。\n~~~\n",
        "- ```\n  猫です。\n  ```\n- {0}\n",
        "---\n\n{0}\n",
        "---\n{0}\n\n---\n{0}\n",
        "---\ntitle: 猫 --- 犬\nnote: 猫です。\n---\n{0}\n",
        '+++\ntitle = "猫"\n+++\n{0}\n',
        '```\nprint("```")\n猫です。\n````\n{0}\n',
        "<!-- 猫です。 -->\n{0}\n",
        "# {0} {{#top}}\n    猫です。\n\n1. {0}\n\n    {0}\n\n{0}\n\n\t犬です。\n",
        "*{0}*\n\n~~{0}~~\n\n[{0}][g]\n\n[g]: /猫 '犬'\n",
        "{0}[^猫]\n\n[^猫]: {0}\n",
        '> [!NOTE]\n> {0}\n\n- [x] {0}\n\n:::note warn\n{0}\n:::\n\n!!! tip "{0}"\n    {0}\n',
        "$$\n\\text{{猫}}\n$$\n\n{0}\n",
        "{0} | {0}\n--|--\n{0} | `猫\\|犬`\n",
        "![{0}](猫.png)\n\n<details><summary>{0}</summary>\n\n{0}\n\n</details>\n",
        "[{0}](a) | [{0}](b)\n",
    ],
)
def test_only_prose_is_translated(layout):
    source = layout.format("予約制")
    assert set(texts(source, "a.md")) == {"予約制"}
    assert exported(source, "a.md", lambda _: "By appointment") == layout.format("By appointment")


@pytest.mark.parametrize(
    ("source", "new", "expected"),
    [
        ("受付は*予約制*です。", {"受付は‹1›予約制‹/1›です。": "It is‹1› booked ‹/1›only."}, "It is *booked* only."),
        ("**猫です。犬です。**", {"猫です。": "A cat.", "犬です。": "A dog."}, "**A cat. A dog.**"),
        (
            "今日は**晴れ。明日は**雨。",
            {"今日は‹1›晴れ。‹/1›": "It is ‹1›fine‹/1› today.", "‹1›明日は‹/1›雨。": "‹1›Tomorrow‹/1›, rain."},
            "It is **fine today. Tomorrow**, rain.",
        ),
        (
            "[手順書]を見る\n\n[手順書]: /g",
            {"‹1›手順書‹/1›を見る": "See ‹1›it‹/1›"},
            "See [it][手順書]\n\n[手順書]: /g",
        ),
        ("`ls *`と$a*b$を使う", {"`ls *`と`$a*b$`を使う": "Use `$a*b$`, `ls *`"}, "Use $a*b$, `ls *`"),
        ("| 題 |\n|-|\n", {"題": "a | b"}, "| a \\| b |\n|-|\n"),
        ("題", {"題": "1. Use *all* of a_b"}, "1\\. Use \\*all\\* of a_b"),
        ("題", {"題": "2 * 3 at https://a.example/_b_c"}, "2 * 3 at https://a.example/_b_c"),
        ("> 申請書を\n> 出します。\n> 以上。", {"申請書を出します。": "I apply."}, "> I apply.\n> 以上。"),
        ("[![図](i) 資料](a)を見る", {"‹1›‹2/› 資料‹/1›を見る": "See ‹1›‹2/› it‹/1›"}, "See [![図](i) it](a)"),
        ("詳細は[猫。犬](a)へ", {"詳細は‹1›猫。犬‹/1›へ": "See ‹1›Cat. Dog‹/1›."}, "See [Cat. Dog](a)."),
        ("猫です。[^1]犬です。", {"猫です。": "A cat.", "犬です。": "A dog."}, "A cat.[^1] A dog."),
        ("<ruby>猫<rt>ねこ</rt></ruby>です。", {"猫です。": "A cat."}, "A cat."),
    ],
)
def test_what_is_written_is_as_a_person_would_write_it(source, new, expected):
    assert set(new) <= set(texts(source, "a.md"))
    assert exported(source, "a.md", new) == expected


def test_bold_that_ends_in_punctuation_is_still_bold_in_japanese():
    new = {"‹1›Note:‹/1› it is late.": "‹1›注意:‹/1›遅い。", "Go.": "行く。"}
    assert exported("**Note:** it is\nlate. Go.", "a.md", new, "ja", "en") == "**注意:** 遅い。行く。"


def test_a_fence_that_is_never_closed_is_pointed_out():
    assert opened("猫\n```\n犬\n", "a.md").notices == ["unclosed code"]
    assert opened("猫\n```\n犬\n```", "a.md").notices == []


def test_sentences_that_release_0_1_0_stored_go_back_as_raw_markdown():
    codes = [Code("‹1›", '<bpt i="1">[</bpt>'), Code("‹/1›", '<ept i="1">](a?b&amp;c)</ept>')]
    stored = Replacement(0, Span(2, 17), ["See *the* ‹1›file‹/1›"], codes=codes)
    opened("- [資料](a?b&c)を見る。\n", "a.md").write(out := io.BytesIO(), ["en"], lambda: iter([stored]))
    assert out.getvalue() == b"- See *the* [file](a?b&c)\n"


def test_the_outline_has_headings_lists_tables_code_and_only_safe_links():
    source = "## 題\n\n1. 猫。[犬](https://a.example)と`x`\n   - [鳥](a.md)\n\n| 頭 |\n|-|\n| |\n\n```\n猫\n```\n"
    blocks = outline(source, "a.md", stand_in)
    assert [block.role[:2] for block in blocks[:3]] == [("heading", 2), ("number", 1), ("bullet", 2)]
    assert [block.role.cell[1:4] for block in blocks[3:5]] == [(0, 0, True), (1, 0, False)]
    assert [(run.text, run.link, run.sentence) for run in blocks[1].runs] == [
        *(("word。", "", 0), (" ", "", None), ("word", "https://a.example", 2), ("word", "", 2), ("x", "", 2)),
    ]
    assert (blocks[2].runs[0].link, blocks[5].role.kind, blocks[5].runs[0].text) == ("", "code", "猫")
