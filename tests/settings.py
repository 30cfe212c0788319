"""The real settings, kept away from the user's data folder and servers."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests import servers

# The models that `make run` has fetched are only read, so their tests need not skip.
installed = Path(os.environ.get("ORIKAESHI_HOME") or "~/.orikaeshi").expanduser()
for name, folder in {"TEST_ENCODER": "encoder", "TEST_ENGLISH": "lexicon/english-parser"}.items():
    if (installed / folder).is_dir():
        os.environ.setdefault(name, str(installed / folder))

SERVERS = ("REDIS_URL", "DATABASE_URL", "EMAIL_URL")
for name in [name for name in os.environ if name.startswith("ORIKAESHI_") or name in SERVERS]:
    del os.environ[name]
os.environ["ORIKAESHI_HOME"] = tempfile.mkdtemp(prefix="orikaeshi-test-")
os.environ["ORIKAESHI_OFFLINE"] = "1"
os.environ["CELERY_SKIP_CHECKS"] = "1"  # or every test would run Django's checks
atexit.register(shutil.rmtree, os.environ["ORIKAESHI_HOME"], ignore_errors=True)
if servers.ARE_DEFAULT:
    os.environ.update(servers.variables_of(os.environ["ORIKAESHI_HOME"]))

from config.settings import *  # noqa: E402, F403

WHITENOISE_AUTOREFRESH = True  # or every new client would scan the static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose
