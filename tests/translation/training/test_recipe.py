import re
from pathlib import Path

import pytest

from translation.errors import UserError
from translation.training.recipe import ADAPTING, Settings, recipe_for
from translation.training.schedule import Budget, Progress, budget_for
from translation.training.sources import read_pairs

ROOT = Path(__file__).parents[3]
BUILTIN = ROOT / "recipes" / "builtin" / "recipe.toml"


def test_the_built_in_recipe_credits_every_corpus():
    corpora = {corpus.name: corpus for corpus in recipe_for([], BUILTIN, Path("parallel"), adapting=False).corpora}
    assert corpora["tatoeba"].files == "parallel/tatoeba.tsv.xz"
    assert corpora["workplace"].files == str(BUILTIN.parent / "workplace" / "*.tsv")
    assert "Model-written" in corpora["workplace"].credit
    assert all("Not stated" not in (corpus.credit, corpus.licence) for corpus in corpora.values())


@pytest.mark.parametrize(
    "page",
    [
        "translation/engines/builtin/ja-en/README.md",
        "translation/engines/builtin/en-ja/README.md",
        "detection/measures/meaning/judge_model/README.md",
        "docs/credits.md",
    ],
)
def test_the_cards_and_credits_give_every_corpus_with_its_licence(page):
    lines = (ROOT / page).read_text("utf-8").splitlines()
    for corpus in recipe_for([], BUILTIN, Path("parallel"), adapting=False).corpora:
        assert any(corpus.name in line and corpus.credit in line and corpus.licence in line for line in lines), corpus


def test_the_built_in_recipe_gives_each_language_one_vocabulary_and_holds_the_written_pairs():
    recipe = recipe_for([], BUILTIN, Path("parallel"), adapting=False)
    assert recipe.shape.vocabulary_sizes("ja", "en") == (18000, 16000)
    assert recipe.shape.vocabulary_sizes("en", "ja") == (16000, 18000)
    [written] = [corpus for corpus in recipe.corpora if corpus.name == "written"]
    assert len(list(read_pairs(written, "ja", "en"))) == 11_382


def test_a_gpu_gets_large_batches_unless_the_recipe_sets_them(tmp_path):
    def batches(text, **options):
        (tmp_path / "recipe.toml").write_text(f"[training]\n{text}")
        settings = recipe_for([Path("a.csv")], tmp_path / "recipe.toml", None, False, **options).settings
        return settings.batch_rows, settings.batches_per_step, settings.max_pieces

    assert batches("") == (8, 4, 128)
    assert batches("", gpu=True) == (192, 1, 128)
    assert batches("markup = 'partial'") == (6, 4, 160)
    assert batches("batch_rows = 48", markup="partial", gpu=True) == (48, 1, 160)


def test_adapting_keeps_its_gentle_rates_under_a_recipe(tmp_path):
    (tmp_path / "recipe.toml").write_text("[training]\nminutes = 2")
    settings = recipe_for([Path("memory.csv")], tmp_path / "recipe.toml", None, adapting=True).settings
    assert (settings.minutes, settings.rate) == (2, ADAPTING.rate)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[training", "cannot be read"),
        ("[trainig]", "but no trainig"),
        ("[training]\nminuets = 3", "has no setting minuets"),
        ("[training]\nminutes = 'ten'", "cannot be 'ten'"),
        ("[training]\nminutes = 0", "minutes must be above 0"),
        ("[training]\nminutes = nan", "minutes cannot be negative"),
        ("[training]\ndropout = 1", "dropout must be below 1"),
        ("[training]\nlate_from = 70", "from 0 to 1"),
        ("[model]\npieces = { ja = 'many' }", "at least 200 pieces"),
        ("[model]\npieces = 9000", "cannot be 9000"),
        ("[model]\ndecoder_layers = 0", "above 0"),
        ("[corpus]\nname = 'a'", "double brackets"),
        ("[[corpus]]\nname = 'a'", "needs files"),
        ("[[corpus]]\nname = 'a'\nfiles = '{corpora}/a.tsv'", "--corpora"),
        ("[[corpus]]\nname = 'a'\nfiles = 'a.tsv'\n" * 2, "Two corpora are named a"),
        ("", "Give a table"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(text, message, tmp_path):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(UserError, match=re.escape(message)):
        recipe_for([], tmp_path / "recipe.toml", None, adapting=False)


def test_a_run_ends_on_time_however_slow_its_steps_become():
    progress, rates = Progress(), []
    while not progress.finished:
        rates.append(progress.rate_share)
        progress.advance(1 if progress.steps < 50 else 5, 100, Budget(seconds=300, steps=10_000))
    assert progress.seconds == 300
    assert rates[0] < max(rates) == 1
    assert 0 < rates[-1] < 0.05


def test_a_resumed_run_spreads_the_rest_over_a_new_budget():
    progress = Progress(share=0.5, steps=50, seconds=50)
    progress.advance(75, 100, Budget(seconds=200, steps=10_000))
    assert progress.share == 0.75


def test_a_little_text_is_not_repeated_for_the_whole_hour():
    assert budget_for(Settings(), pieces_in_a_pass=40_960) == Budget(seconds=3600, steps=300)
