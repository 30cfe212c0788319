import pytest

from translation.text.protected import Protector


def found(text, terms=()):
    return [span.of(text) for span in Protector(terms).find(text)]


@pytest.mark.parametrize(
    "span",
    [
        "https://example.com/a_(b)?q=1&r=%20#top",
        "https://ja.example.org/wiki/東京",
        "www.example.co.jp",
        "taro.yamada+news@example.co.jp",
        "@hanako_s",
        "@田中",
        "`git push --force`",
        "PROJ-1234",
        "#512",
        "v2.10.1-rc.1",
        "10.0.19041",
        "{count}",
        "{{ user.name }}",
        "${HOME}",
        "%1$s",
        "%(name)s",
        '<span class="n">',
        "get_user_name",
        "render()",
        r"C:\Users\taro\report.xlsx",
        "/var/log/app.log",
        "👨‍👩‍👧",
        "090-1234-5678",
        "０９０－１２３４－５６７８",
        "03(1234)5678",
        "（06）6123-4567",
        "09012345678",
        "0120-123-456",
        "〒100-0001",
        "060ー0042",
        "0012345",
        "249-1234567-7654321",
        "WH-1000XM5",
        "ＫＸ－ＰＤ９１５ＤＬ",
        "A12345678",
        "+81 90-1234-5678",
        "(415) 555-0132",
        "1234 5678 9012",
        "<@U012AB3CD>",
        "<!here>",
        "<!subteam^S01|@dev>",
        "<#C024BE7LR|general>",
        "<https://example.com/a|設計書>",
        "<mailto:a@example.jp|田中>",
        "<@!1234>",
        "<@&1234>",
        "<a:wave:1234>",
        "<t:1700000000:R>",
        "[To:1234]",
        "#dev-team",
        '<at id="0">山田 太郎</at>',
        ":bow:",
        ":+1::skin-tone-2:",
    ],
)
def test_span_in_japanese_and_in_english(span):
    assert found(f"まず{span}を見てください。") == [span]
    assert found(f"Please see {span}.") == [span]


@pytest.mark.parametrize(
    "text",
    [
        "3.5倍になり、50%増えた。",
        "1/2と10:30です。",
        "APIとA<Bの話。",
        "Up 5% in 2024.",
        "100-200円を2023-2024年に、10:00-12:00と10:30:45に。",
        "1234567円と1000000と100GBとFY2024と2024-03-15。",
        "日時:未定:後日",
        "It is +5, or 0.005, or (2023) 1500 yen.",
    ],
)
def test_ordinary_text_is_not_protected(text):
    assert found(text) == []


def test_a_label_makes_a_plain_figure_a_reference():
    assert found("内線305か、注文番号：４８２１で、305人に。") == ["305", "４８２１"]
    assert found("ＴＥＬ972－3217FAX972-4175、1万0363円、1869-1895") == ["972－3217", "972-4175"]
    assert found("Order number 4821 has 4821 parts.") == ["4821"]


def test_terms_match_literally_longest_first_and_as_whole_latin_words():
    terms = ["Go", "折り返し", "折り返し君", "C++ (beta)", " "]
    assert found("Googleの折り返し君はGoとC++ (beta)で書いた。", terms) == ["折り返し君", "Go", "C++ (beta)"]


def test_the_signature_follows_the_terms_but_not_their_order():
    assert Protector(["a", "b"]).signature == Protector(["b", "a"]).signature != Protector(["a"]).signature
