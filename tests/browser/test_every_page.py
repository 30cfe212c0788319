"""Every page that a link leads to: axe-core finds no fault, and none scrolls sideways on a phone.

With TEST_SCREENSHOTS set to a folder, it saves each in both languages at both widths.
"""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.operations.everything import one_of_everything
from tests.operations.site import Engine, Person, set_up
from tests.processes import Server

SCREENSHOTS = os.environ.get("TEST_SCREENSHOTS")
VIEWS = [("en", 375)] + [("en", 1280), ("ja", 375), ("ja", 1280)] * bool(SCREENSHOTS)
NOT_OURS = {"api-docs"}


def kind_of(url):
    return resolve(urlsplit(url).path).view_name


def crawl(page, starts):
    """It leaves the page open at one address of each kind."""
    waiting, seen = list(starts), set(NOT_OURS)
    while waiting:
        if (kind := kind_of(url := waiting.pop(0))) in seen and url not in starts:
            continue
        seen.add(kind)
        response = page.request.get(url)
        assert response.ok, url
        if response.headers["content-type"].startswith("text/html"):
            page.goto(url)
            yield kind
            links = page.evaluate("[...document.links].filter(a => a.origin === location.origin).map(a => a.href)")
            waiting += [link for link in links if link not in starts]


def faults_of(page):
    found = [
        f"{violation['id']}: {violation['nodes'][0]['html'][:120]}"
        for violation in Axe().run(page).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("it scrolls sideways")
    if page.evaluate("[...document.querySelectorAll('nav')].some(nav => nav.scrollWidth > nav.clientWidth)"):
        found.append("a menu hides some of its links")
    return found


@pytest.mark.slow
def test_every_page_is_accessible_and_fits_a_phone(browser, tmp_path):
    engine, faults, errors, kinds = Engine(), [], [], set()
    with engine.service:
        [token] = set_up(tmp_path, engine, password="correct-horse-9")
        with Server(tmp_path) as server:
            server.wait_until_healthy()
            owner = Person(server.url, token)
            ids = one_of_everything(owner)
            draft = owner.post("studies", name="Draft")["id"]
            starts = ["/", f"/checks/{ids['checks']}/", f"/studies/{draft}/", f"/studies/{ids['studies']}/"]
            for language, width in VIEWS:
                size = {"width": width, "height": 800}
                with browser.new_context(base_url=server.url, locale=language, viewport=size) as context:
                    page = context.new_page()
                    page.on("pageerror", errors.append)
                    page.goto("/")
                    faults += [f"login: {fault}" for fault in faults_of(page)]
                    page.fill("[name=username]", "person0")
                    page.fill("[name=password]", "correct-horse-9")
                    with page.expect_navigation():
                        page.press("[name=password]", "Enter")
                    for number, kind in enumerate(crawl(page, starts)):
                        kinds.add(kind)
                        faults += [f"{kind} ({language}, {width}): {fault}" for fault in faults_of(page)]
                        if SCREENSHOTS:
                            name = f"{language}-{width}-{number:02}-{kind.replace(':', '-')}.png"
                            page.screenshot(path=Path(SCREENSHOTS, name), full_page=True)
    assert {"sentence", "people", "clients:page", "memories:unit", "evaluations:errors", "reports:study"} <= kinds
    assert not errors
    assert not faults, "\n".join(faults)
