"""What `backup` and `restore` refuse. Whole sites are backed up in `tests/operations`."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.processes import orikaeshi


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    path = home / "backup.zip"
    assert orikaeshi(home, "backup", str(path)).returncode == 0
    assert path.stat().st_mode & 0o077 == 0
    return path


def refusal(backup, *arguments):
    result = orikaeshi(backup.parent, *map(str, arguments))
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


def test_a_file_that_is_cut_short_or_damaged_is_refused(backup, tmp_path):
    data, broken = backup.read_bytes(), tmp_path / "broken.zip"
    broken.write_bytes(data[:-100])
    assert "cut short" in refusal(backup, "restore", broken, "--replace")
    broken.write_bytes(data[:500] + bytes(50) + data[550:])
    assert "damaged" in refusal(backup, "restore", broken, "--replace")


def test_a_backup_from_a_later_version_is_refused(backup, tmp_path):
    with ZipFile(backup) as archive:
        archive.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "orikaeshi.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'projects', '9999_later', '2099-01-01')")
    with ZipFile(later := tmp_path / "later.zip", "w") as archive:
        for name in ("orikaeshi.sqlite3", "secret-key"):
            archive.write(tmp_path / name, name)
    assert "later version" in refusal(backup, "restore", later, "--replace")


def test_a_backup_never_overwrites_another_kind_of_file(backup):
    assert "not a backup" in refusal(backup, "backup", backup.with_name("secret-key"))


def test_an_empty_site_does_not_replace_a_backup(backup, tmp_path):
    before = backup.read_bytes()
    result = orikaeshi(tmp_path, "backup", str(backup), DATABASE_URL="", REDIS_URL="")
    assert result.returncode == 1 and f"{tmp_path} holds no data" in result.stderr
    assert backup.read_bytes() == before
