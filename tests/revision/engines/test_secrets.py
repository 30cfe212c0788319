"""Keys and passwords are encrypted in the database, and outlast an upgrade and a move to another machine."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection

from revision.engines.models import ConfiguredEngine
from revision.engines.sealed_fields import STORED, sealing_with, unseal
from tests import servers
from tests.processes import orikaeshi
from tests.revision.conftest import checked
from tests.standins import KEY, STAND_INS

RELEASED = Path(__file__).parents[2] / "operations" / "released" / "0.1.0.zip"
PASSWORD = "hunter2-of-the-proxy"


@pytest.fixture
def libre():
    with STAND_INS["libretranslate"](translate=lambda text, *_: "魚です。" if text.isascii() else "Fish.") as stand_in:
        stand_in.with_login = stand_in.url.replace("//", f"//hanako:{PASSWORD}@")
        yield stand_in


@pytest.fixture
def engine(libre):
    fields = {"url": libre.with_login, "key": KEY, "languages": ["ja", "en"]}
    return ConfiguredEngine.objects.create(name="libre", kind="libretranslate", **fields)


def test_the_database_holds_neither_key_nor_password(engine, libre):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM engines_configuredengine")
        row = str(cursor.fetchall())
    assert "127.0.0.1" in row and KEY not in row and PASSWORD not in row
    assert ConfiguredEngine.objects.values_list("url", "key").get() == (libre.with_login, KEY)


def test_under_another_secret_key_nothing_is_sent_or_lost(administrator, engine, libre, work, settings, tmp_path):
    settings.ORIKAESHI_HOME = tmp_path
    earlier, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    administrator.force_login(administrator.user)
    assert "Press Edit and enter it again" in administrator.get("/engines/").text
    assert "Text is sent to 127.0.0.1" in administrator.get("/").text
    assert "must enter it again" in checked(administrator, work, "魚です。", engine="libre")["problem"]["detail"]
    assert libre.requests == []
    assert "required" in administrator.post("/engines/libre/", {"languages": "ja, en"}).text

    ConfiguredEngine.objects.get().save()
    settings.SECRET_KEY = earlier
    assert ConfiguredEngine.objects.get().key == KEY


@pytest.mark.slow
@pytest.mark.skipif(servers.ARE_DEFAULT, reason="It reads the files of SQLite")
def test_the_key_of_an_earlier_release_leaves_the_disk_and_works_wherever_a_backup_goes(tmp_path, libre):
    old, new = tmp_path / "old", tmp_path / "new"
    with ZipFile(RELEASED) as archive:
        archive.extractall(old)
    with closing(sqlite3.connect(old / "orikaeshi.sqlite3")) as database, database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executemany(
            "INSERT INTO engines_configuredengine (name, kind, languages, is_default, url, key, region, model, folder,"
            " first, second, proposes_rewrites, trial) VALUES (?, 'libretranslate', '[\"ja\", \"en\"]', 0, ?, ?,"
            " '', '', '', '', '', 0, '{}')",
            [(name, libre.with_login, KEY) for name in ("libre", "removed")],
        )
        database.execute("DELETE FROM engines_configuredengine WHERE name = 'removed'")
    with ZipFile(tmp_path / "old.zip", "w") as archive:
        for name in ("orikaeshi.sqlite3", "secret-key"):
            archive.write(old / name, name)

    def has_clear_copy(home):
        files = b"".join(file.read_bytes() for file in home.glob("orikaeshi.sqlite3*"))
        return KEY.encode() in files or PASSWORD.encode() in files

    assert has_clear_copy(old)
    result = orikaeshi(old, "translate", "-", "--from", "ja", "--to", "en", "--engine", "libre", text="魚です。")
    assert result.stdout.strip() == "Fish.", result.stderr
    assert not has_clear_copy(old)

    # A machine with a secret key of its own restores it, and then makes a backup that needs nothing else.
    own = {"ORIKAESHI_SECRET_KEY": "the other machine's"}
    orikaeshi(old, "restore", "--replace", str(tmp_path / "old.zip"), **own).check_returncode()
    orikaeshi(old, "backup", "--no-models", str(tmp_path / "new.zip"), **own).check_returncode()
    with ZipFile(tmp_path / "new.zip") as archive:
        archive.extractall(new)
    for home in (old, new):
        with closing(sqlite3.connect(home / "orikaeshi.sqlite3")) as database:
            [sealed] = database.execute("SELECT key FROM engines_configuredengine WHERE name = 'libre'").fetchone()
        with sealing_with((home / "secret-key").read_text()):
            assert unseal(sealed, STORED) == KEY
        assert not has_clear_copy(home)
