"""What the pages tell somebody who has not read the manual."""

from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.revision.projects.conftest import post
from tests.revision.projects.documents.test_versions import imported


def test_tags_are_explained_only_where_there_are_some(team):
    project = team.owner.user.memberships.get().project
    for name, text, has_tags in [("a.md", "**猫**です。", True), ("b.md", "猫です。", False)]:
        upload = SimpleUploadedFile(name, text.encode())
        preview = team.owner.post(reverse("project", args=[project.pk]), {"file": upload}, follow=True)
        assert name in preview.text and ("marks are tags" in preview.text) == has_tags
        page = team.owner.get(reverse("document", args=[imported(team, text.encode(), f"other-{name}")]))
        assert ("can land on the wrong words" in page.text) == has_tags


def test_a_sentences_page_names_the_engine_as_other_pages_do(team):
    team.add()
    project = team.owner.user.memberships.get().project
    project.targets.update(engine="builtin")
    page = team.owner.get(reverse("sentence", args=[project.sentences.first().pk])).text
    assert "English · Built-in (small)" in page and "as saved" in page
    assert "An administrator can install" in page and "orikaeshi install engine" not in page


def test_an_invitation_says_who_is_signed_in_and_lets_them_make_way(team):
    reader = team.member("reader")
    link = urlsplit(post(team.owner, f"projects/{team.id}/invitations", role="reviewer").json()["link"]).path
    page = reader.get(link).text
    assert f"signed in as {reader.user.username}, who is already a member" in page and f'value="{link}"' in page
    assert "Create account" in reader.post(reverse("logout"), {"next": link}, follow=True).text
