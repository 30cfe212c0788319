from argparse import ArgumentParser
from typing import Any

from revision import commands
from revision.accounts.models import User
from revision.projects import demo
from translation.errors import UserError


class Command(commands.Command):
    help = "Make a sample project, analyse it, and print a link that lets you in as its owner."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", default="", help="give it to this account instead")
        parser.add_argument("--engine", default="", help="a configured engine's name, or `builtin`")
        parser.add_argument("--port", type=int, default=8000, help="the server's port, unless ORIKAESHI_URL is set")

    def handle(self, *, user: str, engine: str, port: int, **options: Any) -> None:
        owner = User.objects.filter(username=user).first() if user else None
        if user and owner is None:
            raise UserError(f"There is no account named {user}.")
        self.notify("Analysing the sample documents.")
        self.stdout.write(commands.site_address(port) + demo.build(owner, engine))
