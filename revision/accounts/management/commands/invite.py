from argparse import ArgumentParser
from typing import Any

from revision import commands
from revision.accounts import invitations


class Command(commands.Command):
    help = "Print a link that creates one account. It works once, for seven days."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--admin", action="store_true", help="the account may configure engines")
        parser.add_argument("--port", type=int, default=8000, help="the server's port, unless ORIKAESHI_URL is set")

    def handle(self, *, admin: bool, port: int, **options: Any) -> None:
        self.stdout.write(commands.site_address(port) + invitations.invite(administrator=admin))
