import re
from pathlib import Path

import pytest

from translation.errors import UserError
from translation.training.recipe import ADAPTING, Settings, recipe_for
from translation.training.schedule import Budget, Progress, budget_for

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
    assert budget_for(Settings(), pieces_in_a_pass=12_800) == Budget(seconds=3600, steps=100)
