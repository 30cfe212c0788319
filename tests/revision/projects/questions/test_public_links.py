"""A document as its readers see it, and by its public link."""

import pytest
from django.test import Client
from django.urls import reverse
from lxml import html

from revision.projects import public_links
from revision.projects.models import Comment, Sentence
from revision.projects.questions import layout
from tests.revision.projects.conftest import attention, get, post
from tests.revision.projects.documents.test_versions import correct, imported, replace, sentences
from tests.translation.formats.office import docx, drawn, paragraph, pptx, run, shape
from tests.translation.formats.paragraphs import JAPANESE

NOTICE = """# お知らせ

[手順書](https://example.com/a)を**必ず**読みます。[危険](javascript:void)です。

- 猫
  1. 犬
- 鳥

| 日 | 場所 |
|---|---|
| 今日 | |
"""


def letter(client, path):
    [article] = html.fromstring(client.get(path).text).xpath("//article")
    return article


class Visitor:
    def __init__(self, address):
        self.client, (self.path, self.key) = Client(), address.removeprefix("http://testserver").split("#")
        self.opened = self.client.post(f"{self.path}open/", {"key": self.key}).status_code

    def ask(self, sentence, **fields):
        return self.client.post(
            f"{self.path}{sentence}/ask/", {"language": "en", "words": "Text", **fields}
        ).status_code


def publish(team, document):
    return post(team.owner, f"documents/{document}/link").json()["address"]


def test_a_reader_sees_headings_lists_links_and_tables_and_no_source(team):
    document, reader = imported(team, NOTICE.encode(), "a.md"), team.member("reader")
    page = reverse("read", args=[document])
    letter(reader, page)  # what this leaves in the cache must not be shown again
    correct(team, sentences(team)[1], "‹2›Do‹/2› read the ‹1›<guide>‹/1›.")
    team.owner.user.memberships.get().project.sentences.get(text="鳥").translations.all().delete()
    article = letter(reader, page)
    assert [each.tag for each in article] == ["h3", "p", "ul", "div"]
    assert article.xpath(".//a/@href") == ["https://example.com/a"] and article.xpath(".//a/text()") == ["<guide>"]
    assert article.xpath(".//b/text()") == ["Do"] and len(article.xpath("ul/li/ol/li")) == 1
    assert [[cell.tag for cell in row] for row in article.iter("tr")] == [["th", "th"], ["td", "td"]]
    assert "Not translated yet" in article.text_content() and not JAPANESE.search(html.tostring(article, encoding=str))
    kinds = [each["kind"] for each in get(reader, f"documents/{document}/layout")["blocks"]]
    assert kinds[:5] == ["heading", "paragraph", "bullet", "number", "bullet"]


def test_a_list_keeps_its_numbers_past_whatever_breaks_it(team, monkeypatch):
    text = "3. 猫です。\n\n   犬です。\n\n   ```\n   ls\n   ```\n4. 鳥です。\n5. 魚です。\n"
    page = reverse("read", args=[imported(team, text.encode(), "a.md")])
    items = [each.get("value") or each.get("class") for each in letter(team.owner, page).iter("li")]
    assert items == ["3", "continued", "4", "5"]
    monkeypatch.setattr(layout, "ROWS_A_PAGE", 4)
    assert letter(team.owner, f"{page}?page=2").xpath("ol/li/@value") == ["5"]


def test_a_text_keeps_its_bullets_numbers_and_addresses_and_is_paged(team, monkeypatch):
    document = team.add("猫です。犬です。\n・鳥です。\n　・魚です。\n２．虫です。\nhttps://example.com/a\n")
    page = reverse("read", args=[document])
    article = letter(team.owner, page)
    assert [each.tag for each in article] == ["p", "ul", "p", "p"] and len(article.xpath("ul/li/ul/li")) == 1
    assert article[2].text == "2. " and article.xpath(".//a/@href") == ["https://example.com/a"]
    monkeypatch.setattr(layout, "ROWS_A_PAGE", 2)
    assert [each.tag for each in letter(team.owner, f"{page}?at={sentences(team)[3]['id']}")] == ["ul"]


def test_a_link_is_off_until_it_is_published_and_dead_once_it_is_revoked(team):
    document = team.add()
    link, sentence = f"/api/documents/{document}/link/", sentences(team)[0]["id"]
    assert team.owner.get(link).json() == {"address": None} and team.owner.get(f"{link}qr/").status_code == 404
    address = publish(team, document)
    assert publish(team, document) == address and team.owner.get(f"{link}qr/").getvalue().startswith(b"\x89PNG")
    visitor, keyless = Visitor(address), Visitor(address[:-1])
    assert (visitor.opened, keyless.opened) == (204, 404)
    assert len(letter(visitor.client, visitor.path).xpath(".//span[@data-url]")) == 3
    assert "<article" not in keyless.client.get(keyless.path).text and keyless.ask(sentence) == 400
    api, key = visitor.path.replace("/read/", "/api/public/"), {"X-Link-Key": visitor.key}
    assert (Client().get(api, headers=key).status_code, Client().get(api).status_code) == (200, 404)

    replace(team, document, "魚です。".encode())
    assert len(letter(visitor.client, visitor.path).xpath(".//span[@data-url]")) == 1 and visitor.ask(sentence) == 400
    team.owner.delete(f"/api/documents/{document}/")
    assert Client().get(api, headers=key).status_code == 404
    post(team.owner, f"documents/{document}/restore")
    team.owner.delete(link)
    assert publish(team, document) != address and Client().get(api, headers=key).status_code == 404
    assert "<article" not in visitor.client.get(visitor.path).text and not Comment.objects.exists()


def test_a_visitor_asks_within_limits_and_alone_sees_the_answer(team, monkeypatch):
    monkeypatch.setattr(public_links, "QUESTIONS_A_VISITOR", 2)
    monkeypatch.setattr(public_links, "QUESTIONS_A_DOCUMENT", 3)
    address = publish(team, team.add())
    first, other, sentence = Visitor(address), Visitor(address), sentences(team)[0]
    assert [first.ask(sentence["id"], text=note) for note in ["a", "a", "b", "c", "d" * 301]] == [204] * 3 + [429, 400]
    api, fields = (
        f"{first.path.replace('/read/', '/api/public/')}ask/",
        {"sentence_id": sentence["id"], "language": "en"},
    )
    assert Client().post(api, fields | {"words": "Text"}, headers={"X-Link-Key": first.key}).status_code == 204
    assert other.ask(sentence["id"]) == 429
    team.work()
    assert attention(team.owner) == {"commented": 3}
    assert "Public link" in team.owner.get(reverse("sentence", args=[sentence["id"]])).text
    assert letter(first.client, first.path).xpath(".//mark/text()") == ["Text"]
    correct(team, sentence, "I saw a cat.")
    assert ["has been corrected" in each.client.get(each.path).text for each in (first, other)] == [True, False]
    monkeypatch.setattr(public_links, "REQUESTS_A_MINUTE", 0)
    assert first.client.get(first.path).status_code == 429


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", docx(paragraph("猫です。") + paragraph(run("秘密です。", "<w:vanish/>")))),
        ("a.pptx", pptx(shape(drawn("猫です。")), notes=shape(drawn("秘密です。")))),
        ("a.html", '<p>猫です。</p><p style="display: none">秘密です。</p>'.encode()),
    ],
    ids=["hidden text", "speaker notes", "hidden element"],
)
def test_what_no_audience_was_meant_to_see_is_not_published(team, name, data):
    visitor = Visitor(publish(team, imported(team, data, name)))
    cat, secret = Sentence.objects.get(text="猫です。").pk, Sentence.objects.get(text="秘密です。").pk
    assert letter(visitor.client, visitor.path).xpath(".//span/@id") == [f"s{cat}"]
    assert (visitor.ask(cat), visitor.ask(secret)) == (204, 400)
