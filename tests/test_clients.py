"""A real LanguageTool client against the real server, and `lint` as a separate process."""

import re

import httpx
import language_tool_python
import pytest
from language_tool_python.exceptions import LanguageToolError
from lxml import html

from tests.processes import Server, eventually, orikaeshi

ASKED, FAILING = "明日は結構です。", "彼は鰯と鯵を釣りに行った。"
PASSWORD = "a long enough phrase"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("clients")


@pytest.mark.slow
def test_language_tool_python_shows_underlines_questions_and_rewrites(home, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server(home) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:

        def post(path, **fields):
            return browser.post(path, data=fields | {"csrfmiddlewaretoken": browser.cookies["orikaeshi_csrf"]})

        browser.get(link := server.first_link())
        assert post(link, username="hana", password1=PASSWORD, password2=PASSWORD).status_code == 302
        page = html.fromstring(post("/accounts/programs/addresses/", name="Python").text)
        address = page.get_element_by_id("secret").text
        server.wait_until_healthy()
        text = f"😀\n\n{ASKED}\n{FAILING}"
        with language_tool_python.LanguageTool("auto", remote_server=address) as tool:

            def rewritten():
                try:
                    matches = tool.check(text)
                except LanguageToolError:  # a busy machine may need longer than one request waits
                    return None
                return any(each.replacements and each.rule_id.startswith("UNDERLINE_") for each in matches) and matches

            matches = eventually(rewritten)
            [question] = [each for each in matches if each.rule_id == "QUESTION_YES_OR_NO"]
            assert "結構" in text[question.offset : question.offset + question.error_length]
            corrected = language_tool_python.utils.correct(text, [question])
            assert (
                corrected.startswith("😀\n\n明日") and corrected.endswith(f"。\n{FAILING}") and "結構" not in corrected
            )
            tool.disabled_rules = {question.rule_id}
            assert len(tool.check(text)) == len(matches) - 1
            post("/accounts/programs/addresses/1/revoke/")
            with pytest.raises(LanguageToolError, match="revoked"):
                tool.check(text)
        assert address.split("/")[-3] not in server.log


def test_a_second_run_of_lint_loads_no_model(home):
    (file := home / "notice.md").write_text(f"{FAILING}\n")
    first, second = (orikaeshi(home, "lint", str(file), PYTHONPROFILEIMPORTTIME="1") for _ in range(2))
    assert (first.returncode, second.returncode) == (1, 1)
    assert first.stdout == second.stdout and first.stdout.startswith(f"{file}:1:")
    loaders = re.compile(r"\| +(spacy|ctranslate2)$", re.MULTILINE)
    assert set(loaders.findall(first.stderr)) == {"spacy", "ctranslate2"}
    assert not loaders.findall(second.stderr)
