import os
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress import create_server

from revision import commands
from revision.accounts.invitations import invite_first_user
from revision.engines import catalog
from revision.engines.command_options import SMALL_ENGINE_NOTICE
from revision.jobs.queues import QUEUES
from revision.memories.uploads import MAX_UPLOAD_BYTES
from revision.operations import installation, proxy
from revision.operations.children import Children
from revision.projects.documents.uploads import MAX_FILE_BYTES
from translation.errors import UserError

MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + MAX_FILE_BYTES  # so that a file a little too large gets our own message


class Command(commands.Command):
    help = "Start the web server and its workers. Ctrl-C stops them all."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; see also ORIKAESHI_URL")
        parser.add_argument("--no-worker", action="store_true", help="leave the work to `orikaeshi worker`")

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        try:
            server = create_server(
                get_internal_wsgi_application(),
                listen=f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
                threads=8,
                connection_limit=500,  # a browser keeps several open
                asyncore_use_poll=True,
                max_request_body_size=MAX_REQUEST_BYTES,
                url_scheme="https" if settings.ORIKAESHI_URL.startswith("https:") else "http",
                **proxy.server_options(),
            )
        except (OSError, OverflowError, ValueError) as error:
            raise UserError(f"Cannot listen on {host}, port {port}: {error}. Choose another with --port.") from error

        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: sys.exit())
        os.environ["ORIKAESHI_LOCAL_PORT"] = str(port)
        children = Children(self.notify)
        try:
            for queue in () if no_worker else QUEUES:
                children.keep_running("worker", "--only", queue, "--supervised")
            self._announce(commands.site_address(port))
            if not settings.ORIKAESHI_OFFLINE and (missing := installation.missing()):
                self.notify(f"Getting what is missing ({', '.join(missing)}). You can work meanwhile.")
                children.run("install")
            server.run()
        finally:
            children.stop()

    def _announce(self, address: str) -> None:
        engine = catalog.find()
        self.notify(f"Data folder: {settings.ORIKAESHI_HOME}")
        self.notify(SMALL_ENGINE_NOTICE if engine.is_small else f"Engine: {engine.label}")
        if settings.SECURE_SSL_REDIRECT and not settings.ORIKAESHI_PROXY:
            self.notify("Set ORIKAESHI_PROXY to your proxy's address, or anyone can lock a name out by guessing.")
        self.stdout.write(f"Orikaeshi is at {address}/ (Ctrl-C stops it)")
        if path := invite_first_user():
            self.stdout.write(f"Create the first account with this one-time link: {address}{path}")
        self.stdout.flush()
