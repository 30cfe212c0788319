"""The steps of `docs/tutorials/figures.md`, on the work that the team's tutorial left."""

import calendar
from datetime import UTC, datetime

from openpyxl import load_workbook

from recipes.screenshots.visitors import Visitor


def follow(administrator: Visitor) -> None:
    page, today = administrator.page, datetime.now(UTC).date()
    administrator.open("Dashboard")
    administrator.fill("First day", str(today.replace(day=1)))
    administrator.fill("Last day", str(today.replace(day=calendar.monthrange(today.year, today.month)[1])))
    administrator.press("Show")
    administrator.picture("tutorials/figures-month", page.locator(".project-head"), page.locator("#accepted"))
    administrator.picture("tutorials/figures-export", page.locator(".card", has=page.locator("#export")))
    with administrator.download("automatic.xlsx").open("rb") as file:
        assert any("Office notices" in row for row in load_workbook(file).worksheets[0].values)
