"""The people in the tutorials, each with a browser window of their own, and the pictures of what they see."""

from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect

DOCS = Path(__file__).resolve().parents[2] / "docs"
LAPTOP = ViewportSize(width=1100, height=800)
PHONE = ViewportSize(width=390, height=1000)
MARGIN = 10
PASSWORD = "correct-horse-9"
PATIENCE_MS = 120_000


@dataclass(frozen=True)
class Site:
    browser: Browser
    address: str
    review: Path | None

    def visitor(self, screen: ViewportSize = LAPTOP) -> "Visitor":
        page = self.browser.new_context(base_url=self.address, viewport=screen, locale="en-GB").new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("dialog", lambda dialog: dialog.accept())
        return Visitor(self, page, screen)


@dataclass(frozen=True)
class Visitor:
    site: Site
    page: Page
    screen: ViewportSize

    def open(self, link: str) -> None:
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link).first.click()

    def press(self, button: str) -> None:
        """Press a button that leads to another page."""
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def fill(self, label: str, text: str) -> None:
        self.page.get_by_label(label).first.fill(text)

    def download(self, link: str) -> Path:
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link).click()
        return download.value.path()

    def sign_in(self, name: str) -> None:
        self.page.goto("/")
        self._give_credentials(name, "Sign in")

    def join(self, link: str, name: str) -> None:
        self.page.goto(link)
        self._give_credentials(name, "Create account")

    def _give_credentials(self, name: str, button: str) -> None:
        self.fill("Username", name)
        for box in self.page.locator("input[type=password]").all():
            box.fill(PASSWORD)
        self.press(button)

    def wait_for_check(self) -> None:
        expect(self.page.locator("#copy")).to_be_enabled()

    def picture(self, name: str, *parts: Locator) -> None:
        """Save `docs/NAME.png`: the page's whole width, from the highest of these parts to the lowest."""
        self.page.mouse.move(0, 0)
        edges = "part => ['top', 'bottom'].map(edge => part.getBoundingClientRect()[edge] + scrollY)"
        heights = [height for part in parts for height in part.evaluate(edges)]
        top, bottom = max(0, min(heights) - MARGIN), max(heights) + MARGIN
        self.page.screenshot(
            path=DOCS / f"{name}.png",
            full_page=True,
            clip={"x": 0, "y": top, "width": self.screen["width"], "height": bottom - top},
        )
        self.look(Path(name).name)

    def look(self, step: str) -> None:
        """Save the whole page at both widths, if the pages are being reviewed."""
        if self.site.review:
            for screen in (LAPTOP, PHONE):
                self.page.set_viewport_size(screen)
                self.page.screenshot(path=self.site.review / f"{step}-{screen['width']}.png", full_page=True)
            self.page.set_viewport_size(self.screen)
