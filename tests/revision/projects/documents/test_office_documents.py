"""Word, PowerPoint and HTML from upload to export."""

import pytest
from django.urls import reverse

from tests.revision.projects.conftest import post, sent_to
from tests.translation.formats.office import docx, drawn, paragraph, pptx, run, shape
from tests.translation.formats.paragraphs import JAPANESE, texts

BOLD = '<a:r><a:rPr b="1"/><a:t>猫</a:t></a:r>'
FILES = {
    "a.docx": docx(paragraph(run("猫", "<w:b/>"), "を見ました。犬が", "走ります。")),
    "a.pptx": pptx(shape(drawn(BOLD, "を見ました。犬が", "走ります。"))),
    "a.html": "<p><b>猫</b>を見ました。犬が走ります。</p>".encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_revised_corrected_and_exported_in_its_own_format(team, deepl, name):
    def exported(language):
        response = team.owner.get(f"/api/documents/{document}/export/", {"language": language})
        assert f'filename="a.{language}{name[1:]}"' in response["Content-Disposition"]
        return texts(response.getvalue(), name, language)

    preview = team.upload(FILES[name], name).json()
    assert (preview["preview"], preview["notice"]) == (["‹1›猫‹/1›を見ました。", "犬が走ります。"], "")
    post(team.owner, f"documents/{(document := preview['id'])}/accept")
    team.work()
    assert "猫を見ました。" in sent_to(deepl)
    translation = " ".join(exported("en"))
    assert "‹1›" in translation and not JAPANESE.search(translation)

    cat, dog = team.queue(order="document")
    post(team.owner, f"sentences/{cat['id']}/revisions", text="昨日、‹1›子猫‹/1›を見ました。", base=0)
    team.work()
    for sentence, text, base in ((cat, "I saw a ‹1›kitten‹/1›.", 1), (dog, "Dogs <run> & play.", 0)):
        response = post(team.owner, f"sentences/{sentence['id']}/corrections", language="en", text=text, base=base)
        assert response.status_code < 300, response.text
    assert exported("ja") == ["昨日、‹1›子猫‹/1›を見ました。", "犬が走ります。"]
    assert exported("en") == ["I saw a ‹1›kitten‹/1›.", "Dogs <run> & play."]


def test_the_preview_says_that_tracked_changes_are_read_as_accepted(team):
    file = docx(paragraph(f"<w:del>{run('<w:delText>猫</w:delText>')}</w:del><w:ins>{run('犬')}</w:ins>", "です。"))
    preview = team.upload(file, "a.docx").json()
    assert preview["preview"] == ["犬です。"] and "tracked changes" in preview["notice"]
    assert "as if they had been accepted" in team.owner.get(reverse("document", args=[preview["id"]])).text
