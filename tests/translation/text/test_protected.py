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
    ],
)
def test_span_in_japanese_and_in_english(span):
    assert found(f"まず{span}を見てください。") == [span]
    assert found(f"Please see {span}.") == [span]


@pytest.mark.parametrize("text", ["3.5倍になり、50%増えた。", "1/2と10:30です。", "APIとA<Bの話。", "Up 5% in 2024."])
def test_ordinary_text_is_not_protected(text):
    assert found(text) == []


def test_terms_match_literally_longest_first_and_as_whole_latin_words():
    terms = ["Go", "折り返し", "折り返し君", "C++ (beta)", " "]
    assert found("Googleの折り返し君はGoとC++ (beta)で書いた。", terms) == ["折り返し君", "Go", "C++ (beta)"]


def test_the_signature_follows_the_terms_but_not_their_order():
    assert Protector(["a", "b"]).signature == Protector(["b", "a"]).signature != Protector(["a"]).signature
