import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.translation.formats.paragraphs import JAPANESE, exported, outline, stand_in, texts
from translation.formats.documents.web.tokens import tokens_of

SOUP = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    "<a href=x>",
    "</a>",
    "<br>",
    "<img alt=図>",
    "<li>",
    "<td>",
    "<table>",
    "<!-- c -->",
]
SOUP += [
    "猫です。",
    "犬を",
    " ",
    "\r\n",
    "&amp;",
    "&#x732B;",
    "<span></span>",
    "<code>x</code>",
    "<i/>",
    "</div>",
    "<![x]>",
]


def tags(html):
    return sorted(stand_in(token.written).replace('"', "") for token in tokens_of(html) if token.kind != "text")


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(SOUP), min_size=1, max_size=25).map("".join))
def test_however_untidy_a_page_is_its_tags_all_stay_and_its_words_are_all_found(page):
    assert exported(page, "a.html", {}, "ja") == page
    translated = exported(page, "a.html", stand_in)
    assert tags(translated) == tags(page)
    assert not JAPANESE.search(translated) and "&#x732B;" not in translated


@pytest.mark.parametrize(
    "layout",
    [
        '<!DOCTYPE html>\n<html lang="{1}"><head><title>{0}</title><meta name="description" content="{0}">',
        "<style>a::after{{content:'猫'}}</style><script>if (a<b) x='<p>猫</p>'</script><P CLASS=a>{0}<p>{0}",
        "<pre>猫<b>犬</b></pre><textarea>猫</textarea><!-- 猫 --><div>\n  {0}\n</div>",
        '<div translate="no" title="猫"><p>猫</p><p translate="yes">{0}</p></div><p class="notranslate">猫<p>{0}',
        '<img src="猫.png" alt="{0}"><input type="submit" value="{0}"><input value="猫" placeholder="{0}">',
        '<nav><a href="/a" title="{0}">{0}</a> <a href="/b"><span lang="{1}">{0}</span></a></nav>',
        "<select><option value=猫>{0}<option>{0}</select><button><svg><path d='M0'/></svg>{0}</button>",
        "<a href=x><h2>{0}</h2><p>{0}</p></a><p>{0}<br>{0}</p>",
    ],
)
def test_only_what_a_reader_sees_is_translated(layout):
    source = layout.format("予約制", "ja")
    assert set(texts(source, "a.html")) == {"予約制"}
    assert exported(source, "a.html", lambda _: "Booked") == layout.format("Booked", "en")


def test_tags_move_with_their_words_and_new_text_stays_text():
    page = "<html><p><a href='?a&b'><b>資料</b></a>を<code>a &lt; b</code>で\n  読む。<img alt=図>次。</p>"
    new = {"‹1›資料‹/1›を`a < b`で読む。": "With `a < b`, <read> ‹1›it‹/1› & go.", "次。": "Next.", "図": 'A "map"'}
    assert texts(page, "a.html") == list(new)
    assert exported(page, "a.html", new) == (
        "<html lang=\"en\"><p>With <code>a &lt; b</code>, &lt;read&gt; <a href='?a&b'><b>it</b></a> &amp; go."
        '<img alt="A &quot;map&quot;"> Next.</p>'
    )


def test_a_reading_is_no_word_and_stays_on_a_word_that_a_revision_leaves():
    cat, dog = "<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>", "<ruby><rb>犬<rt>いぬ</ruby>"
    page = f"<p>{cat}と{dog}です。</p>"
    assert exported(page, "a.html", {"猫と犬です。": "鳥と犬でした。"}, "ja") == f"<p>鳥と{dog}でした。</p>"
    assert exported(page, "a.html", {"猫と犬です。": "Pets."}) == "<p>Pets.</p>"


def test_a_page_keeps_the_encoding_that_it_declares():
    page = '<meta charset="Shift_JIS"><p>{}</p>'
    assert exported(page.format("喫茶店です。").encode("cp932"), "a.htm", lambda _: "Café") == page.format(
        "Caf&#233;"
    ).encode("cp932")
    assert exported(page.format("Cat"), "a.htm", lambda _: "猫", "ja", "en") == page.format("&#29483;")


def test_the_outline_has_headings_lists_and_tables():
    page = "<title>題</title><h3>題</h3><ol><li>一<ul><li><a href='javascript:x'>二</a></ul><li>三</ol>"
    page += "<table>\n<tr><th colspan=2>頭<tr><td><td><p>体</p></td></tr></table><pre>a\n  b</pre>"
    blocks = outline(page, "a.html")
    assert [block.role[:2] for block in blocks[:4]] == [("heading", 3), ("number", 1), ("bullet", 2), ("number", 1)]
    assert [(block.role.cell[1:], [run.text for run in block.runs]) for block in blocks[4:-1]] == [
        *(((0, 0, True, 2), ["頭"]), ((1, 0, False, 1), []), ((1, 1, False, 1), ["体"])),
    ]
    assert blocks[-1].runs[0].text == "a\n  b" and not blocks[2].runs[0].link
