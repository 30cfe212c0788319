"""A data folder for one run, with an empty database and the models that are installed in another."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import django


def set_up(installed: Path) -> None:
    home = Path(tempfile.mkdtemp(prefix="orikaeshi-benchmark-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    for name in ("encoder", "lexicon", "engine"):
        if (installed / name).exists():
            (home / name).symlink_to((installed / name).resolve())
    os.environ |= {"ORIKAESHI_HOME": str(home), "ORIKAESHI_OFFLINE": "1", "DJANGO_SETTINGS_MODULE": "config.settings"}
    django.setup()
    from revision.commands import migrate

    migrate()


def browser(user: Any = None) -> Any:
    """Make a client of the site that runs in this process, and sign a user in with it."""
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    if user:
        client.force_login(user)
    return client
