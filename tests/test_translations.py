"""The Japanese interface is whole, and the compiled catalogue that ships is current."""

import gettext
import shutil
import subprocess
from pathlib import Path

import pytest
from django.core.management import call_command

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = Path("config/locale/ja/LC_MESSAGES/django.po")


def entries(compiled):
    with compiled.open("rb") as file:
        return {key: text for key, text in gettext.GNUTranslations(file)._catalog.items() if key}


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="GNU gettext is not installed")
def test_every_message_is_translated_and_compiled(tmp_path, monkeypatch, settings):
    for folder in ("config", "revision", "detection", "translation", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.bin", "*.model", "*.pyc"))
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "config/locale"]
    call_command("makemessages", locale=["ja"], no_obsolete=True, verbosity=0)

    for kind in ("--untranslated", "--only-fuzzy"):
        assert subprocess.check_output(["msgattrib", kind, CATALOGUE], text=True) == ""
    subprocess.run(["msgfmt", "--check", "--output-file", "fresh.mo", CATALOGUE], check=True)
    assert entries(tmp_path / "fresh.mo") == entries(ROOT / CATALOGUE.with_suffix(".mo"))
