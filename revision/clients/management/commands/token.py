from argparse import ArgumentParser
from typing import Any

from revision import commands
from revision.accounts.models import ApiToken, User
from translation.errors import UserError


class Command(commands.Command):
    help = "Print a new API token for an account. It can do all that the account can, until it is revoked on Account."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument("--name", default="Command line", help="what the Account page calls the token")

    def handle(self, *, username: str, name: str, **options: Any) -> None:
        owner = User.objects.filter(username=username).first()
        if owner is None:
            raise UserError(f"There is no account named {username}. `orikaeshi invite` prints a link that makes one.")
        if not owner.is_active:
            raise UserError(f"The account {username} is suspended.")
        longest = ApiToken._meta.get_field("name").max_length
        self.stdout.write(ApiToken(owner=owner, name=name[:longest]).issue())
