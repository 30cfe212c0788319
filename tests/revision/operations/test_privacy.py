import logging
import os
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.conf import settings

from config import data_folder
from detection.syntax.english import PARSER_FOLDER
from revision.operations import installation
from tests.processes import orikaeshi

SECRET_TEXT = "秘密の合併の件です。"
SCRIPT = f"""
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from revision.accounts.models import User
from revision.checks import submissions

user = User.objects.create_user("hana")
user.checks.create(text="{SECRET_TEXT}", threshold=0.5)
def is_on_disk():
    return any("{SECRET_TEXT}".encode() in each.read_bytes() for each in settings.ORIKAESHI_HOME.glob("*.sqlite3*"))
print(is_on_disk())
submissions.forget(user)
print(is_on_disk())
(session := SessionStore()).create()
print(session.session_key)
call_command("backup", str(settings.ORIKAESHI_HOME / "backup.zip"))
"""


def open_to_others(home):
    return {path.name for path in home.rglob("*") if path.stat().st_mode & 0o077}


@pytest.fixture(scope="module")
def used_site(tmp_path_factory):
    """Gives a data folder that was there before the site, and what the script printed in it."""
    (home := tmp_path_factory.mktemp("home")).chmod(0o755)
    assert orikaeshi(home, "invite", DATABASE_URL="").returncode == 0
    result = orikaeshi(home, "shell", "--verbosity", "0", "--command", SCRIPT, DATABASE_URL="")
    assert result.returncode == 0, result.stderr
    return home, result.stdout.split()


def test_files_are_private_in_a_folder_that_was_there_already(used_site):
    home, _ = used_site
    assert (home / "orikaeshi.sqlite3").exists() and open_to_others(home) == set()


def test_deleted_checks_leave_the_database_and_its_log(used_site):
    assert used_site[1][:2] == ["True", "False"]


def test_a_backup_holds_no_sign_in(used_site):
    home, printed = used_site
    with closing(sqlite3.connect(home / "orikaeshi.sqlite3")) as database:
        assert database.execute("SELECT session_key FROM django_session").fetchall() == [(printed[2],)]
    with ZipFile(home / "backup.zip") as archive:
        assert printed[2].encode() not in archive.read("orikaeshi.sqlite3")


def test_an_earlier_sites_files_are_made_private_and_the_users_own_are_left(tmp_path):
    for name in ("orikaeshi.sqlite3", "memories/a/index", "notes.txt"):
        (tmp_path / name).parent.mkdir(mode=0o755, parents=True, exist_ok=True)
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    (tmp_path / "memories").chmod(0o755)
    data_folder.prepare(tmp_path)
    assert open_to_others(tmp_path) == {"notes.txt"}


def test_a_key_that_could_not_be_written_is_made_again(tmp_path):
    if not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no /dev/full")
    (tmp_path / "secret-key").touch()
    (tmp_path / "secret-key.new").symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space"):
        data_folder.secret_key(tmp_path)
    (tmp_path / "secret-key.new").unlink()
    assert len(key := data_folder.secret_key(tmp_path)) > 50 and data_folder.secret_key(tmp_path) == key


@pytest.mark.parametrize("path", ["/accounts/join/{}/", "/take-part/0123456789abcdef0123456789abcdef.{}/", "/a?key={}"])
def test_a_secret_in_an_address_never_reaches_the_log(path):
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    secret = "kJ3-x_9" * 6
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path.format(secret),)})
    assert secret[:7] not in handler.format(record) and "[hidden]" in handler.format(record)


def test_english_is_still_missing_if_only_its_parser_came(tmp_path, monkeypatch, db):
    monkeypatch.setattr(settings, "ORIKAESHI_LEXICON", tmp_path)
    (tmp_path / PARSER_FOLDER).mkdir()
    assert "english" in installation.missing()
