"""Timing the pages in Chromium."""

import shutil
import time
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks import scratch_site
from benchmarks.interfaces import Timing
from benchmarks.interfaces.inputs import Inputs
from benchmarks.live_site import new_project, new_user
from benchmarks.timings import duration


def by_page(address: str, inputs: Inputs) -> Iterator[Timing]:
    from revision.accounts.models import User

    client = new_user(address, name := f"{inputs.name}-page")
    signed_in = scratch_site.browser(User.objects.get(username=name))
    cookies: Any = [{"name": key, "value": each.value, "url": address} for key, each in signed_in.cookies.items()]
    project, memory = new_project(client), client.post("/api/memories/", json={"name": "Page"}).json()["id"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=address)
        page.context.add_cookies(cookies)
        page.set_default_timeout(600_000)

        def press(*buttons: str) -> str:
            start = time.perf_counter()
            for button in buttons:
                with page.expect_navigation():
                    page.get_by_role("button", name=button).first.click()
            page.wait_for_selector("[hx-trigger^=every]", state="detached")
            return duration(time.perf_counter() - start)

        for feature, file in (("Check one sentence", inputs.sentence), ("Check a message", inputs.message)):
            page.goto("/")
            page.fill("#message", file.read_text("utf-8"))
            yield feature, press("Check")
        page.goto(f"/projects/{project}/glossary/")
        page.set_input_files("[name=file]", inputs.terms)
        yield "Import a glossary", press("Import")
        page.goto(f"/projects/{project}/")
        page.set_input_files("[name=file]", inputs.document)
        yield "Analyse a document", press("Preview the file", "Import")
        page.get_by_role("link", name="New version").click()
        page.set_input_files("[name=file]", inputs.version)
        yield "Analyse its next version", press("Preview the file", "Use this version")
        start = time.perf_counter()
        with page.expect_download() as download:
            page.locator("a[href*='export/?language=en']").first.click()
        download.value.path()
        yield "Export its translation", duration(time.perf_counter() - start)
        page.goto("/evaluations/")
        page.set_input_files("[name=table]", inputs.outputs)
        page.fill("input[name=language]", "ja")
        yield "Evaluate two systems", press("Evaluate")
        page.goto(f"/memories/{memory}/imports/")
        page.set_input_files("[name=file]", inputs.tmx)
        yield "Import a memory", press("Import")
        page.goto(f"/memories/{memory}/?source=ja&target=en")
        page.fill("[name=q]", inputs.sentence.read_text("utf-8"))
        yield "Search it once", press("Find similar")
