from argparse import ArgumentParser
from typing import Any

from django.http import Http404

from revision.reports import access, printout
from revision.reports.command_output import ReportCommand
from revision.reports.dashboard.figures import Breakdown
from translation.errors import UserError


class Command(ReportCommand):
    help = "Print acceptability before and after revision across projects, or export the data."
    file_names = "graded.csv or automatic.csv (or .xlsx, .jsonl, .svg), codebook.csv, summary.json, all.zip"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--by", choices=Breakdown.values, default=Breakdown.PROJECT.value)
        parser.add_argument("--project", type=int, help="Only this one. Its number is in its page's address.")
        parser.add_argument("--from", metavar="DAY", help="The first day to count, as 2026-04-01.")
        parser.add_argument("--to", metavar="DAY", help="The last day to count.")
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        try:
            report = access.dashboard_report(None, options)
        except Http404:
            raise UserError(f"There is no project {options['project']}.") from None
        self.answer(report, printout.of_dashboard, options)
