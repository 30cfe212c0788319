"""Requests past each limit, and the settings for a public site."""

import pytest

from revision.operations import limits
from tests.processes import orikaeshi


def post_json(client, body):
    return client.post("/api/checks/", body, content_type="application/json")


def test_a_large_or_deeply_nested_request_is_refused(writer, settings):
    assert post_json(writer, " " * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)).status_code == 413
    nested = post_json(writer, "[" * 1_000_000)
    assert nested.status_code == 400 and "nested" in nested.json()["detail"]


def test_one_person_asking_too_often_is_slowed_and_nobody_else(writer, colleague, settings, monkeypatch):
    monkeypatch.setattr(limits, "MINUTE", 10**9)  # so that the minute cannot end here
    settings.ORIKAESHI_REQUESTS_A_MINUTE = 2
    assert [writer.get("/api/engines/").status_code for _ in range(3)] == [200, 200, 429]
    page = writer.get("/")
    assert "too many requests" in page.text and int(page["Retry-After"]) > 0
    assert colleague.get("/").status_code == 200


@pytest.mark.parametrize(("url", "is_clean"), [("", True), ("https://a.example", True), ("http://a.example", False)])
def test_the_deployment_check_passes_unless_a_public_site_lacks_tls(tmp_path, url, is_clean):
    only = ["--tag", "security"] if url else []  # the other checks take seconds, and do not depend on the address
    result = orikaeshi(tmp_path, "check", "--deploy", "--fail-level", "WARNING", *only, ORIKAESHI_URL=url)
    assert (result.returncode == 0) == is_clean, result.stderr
