from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from translation.engines.ctranslate import CTranslateEngine


def test_the_command_trains_from_a_table_and_shows_progress(table, encoder_folder, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("[model]\nencoder_layers = 1\nfeed_forward = 32\n[training]\nmax_pieces = 24\nbatch_rows = 2\n")
    output, notices = StringIO(), StringIO()
    arguments = [table, "--from", "ja", "--to", "en", "--output", tmp_path / "ours", "--encoder", encoder_folder]
    call_command("train", *arguments, "--recipe", recipe, "--steps", "3", stdout=output, stderr=notices)
    assert "| animals.tsv | Not stated |" in Path(output.getvalue().strip()).read_text("utf-8")
    assert "animals.tsv: 187 of 196 pairs" in notices.getvalue()
    assert "100%" in notices.getvalue()
    assert CTranslateEngine(tmp_path / "ours").signature("ja", "en")


def test_the_command_needs_something_to_train_on(toy, tmp_path):
    with pytest.raises(CommandError, match="Give a table"):
        call_command("train", "--from", "ja", "--to", "en", "--output", tmp_path)
