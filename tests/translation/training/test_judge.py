"""The judge's recipe, from two really trained toy engines to an exported judge."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("torch", reason="training needs the train extra")

import ctranslate2
import numpy as np
import torch

from recipes.judge import run
from recipes.judge.__main__ import main
from recipes.judge.alterations import Alterer
from recipes.judge.cases import Cases, cases_of
from recipes.judge.grades import Grader
from recipes.judge.pairs import SHARES, Pair
from recipes.judge.swaps import swapped
from recipes.judge.teacher import PAD, Teacher
from translation.training.run import Job, train

pytestmark = pytest.mark.slow
SHIPPED = Path(__file__).parents[3] / "detection" / "measures" / "meaning" / "judge_model"


@pytest.fixture(scope="module")
def engine(toy, table, encoder_folder, trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("both")
    (folder / "ja-en").symlink_to(trained / "ja-en")
    train(Job(toy.recipe(table), "en", "ja", folder, encoder_folder), lambda line: None)
    return folder


@pytest.fixture(scope="module")
def teachers(engine):
    return [Teacher(engine / "-".join(direction)) for direction in SHARES]


@pytest.fixture(scope="module")
def graded(toy, teachers):
    """The examples of each kind, as (source, translation, chance of being wrong, blamed text)."""
    there, back = teachers
    japanese, english = (
        Alterer(language, each.vocabularies[1], each.model.target_embeddings.weight, texts)
        for language, each, texts in zip(("ja", "en"), (back, there), zip(*toy.PAIRS, strict=True), strict=True)
    )
    pairs = [Pair(ja, en, en.replace("cat", "cow")) for ja, en in toy.PAIRS]
    [cases] = cases_of(pairs, there.vocabularies, japanese, 10_000)
    torch.manual_seed(1)
    grader = Grader(there, back, japanese.is_content, english.is_content)
    kinds = grader.grade(Cases(*(torch.from_numpy(field).long() for field in cases)), temperature=0)

    def text(side, ids):
        return there.vocabularies[side].decode(ids[ids != PAD].tolist())

    return {
        kind: [
            (text(0, source), text(1, translation), wrong.item(), text(0, source[blame > 0.5]))
            for source, translation, wrong, blame, kept in zip(*own, strict=True)
            if kept
        ]
        for kind, own in kinds.items()
    }


@pytest.mark.parametrize("kind", ["planted", "weak"])
def test_the_engine_grades_wrong_translations_as_wrong_and_right_ones_as_right(toy, graded, kind):
    references = dict(toy.PAIRS)
    right, wrong = (
        [chance for source, translation, chance, _ in graded[kind] if (translation == references[source]) == is_right]
        for is_right in (True, False)
    )
    assert min(len(right), len(wrong)) >= 10
    assert np.mean(right) < 0.1 and np.mean(wrong) > 0.5


def test_blame_falls_on_the_word_that_was_mistranslated(graded):
    blamed = [blamed for source, _, _, blamed in graded["weak"] if "猫" in source]
    assert np.mean(["猫" in each for each in blamed]) > 0.7
    assert not any(blamed for source, _, _, blamed in graded["weak"] if "猫" not in source)


def test_the_teacher_translates_as_the_engine_does(toy, graded):
    assert np.mean([example[:2] in toy.PAIRS for example in graded["engine"]]) > 0.9


def test_swaps_change_polarity_roles_and_numbers():
    def outcomes(text, language):
        return {swapped(text, language, random.Random(seed)) for seed in range(200)}

    assert {"猫が犬を見ません", "猫を犬が見ます", "彼は猫が犬を見ます"} <= outcomes("猫が犬を見ます", "ja")
    assert {"It is not 3.", "It was 3.", "It is 7."} <= outcomes("It is 3.", "en")
    assert outcomes("Hello.", "en") == {"Hello."}


def test_the_exported_judge_has_learned_and_computes_what_torch_does(
    toy, table, encoder_folder, engine, teachers, tmp_path
):
    settings = replace(run.SETTINGS, steps=60, encoder_rate=0.01, max_pieces=64, batch_rows=16, batches_per_step=1)
    lines = []
    judge = run.train(
        run.Job(toy.recipe(table), engine, encoder_folder, tmp_path / "judge", settings, 300), lines.append
    )
    losses = [float(line.split("loss ")[1].split()[0]) for line in lines if "loss" in line]
    assert losses[-1] < 0.9 * losses[0]

    # As the card says to read it.
    texts = zip(teachers[0].vocabularies, ["猫が犬を見た。", "The cow helped."], strict=True)
    source, translation = (["<s>", *vocabulary.encode(text, out_type=str), "</s>"] for vocabulary, text in texts)
    types = [*range(len(source)), *range(256, 256 + len(translation))]
    encoder = ctranslate2.Encoder(str(tmp_path / "judge"), compute_type="float32", intra_threads=1)
    states = np.array(encoder.forward_batch([source + translation], token_type_ids=[types]).last_hidden_state)[0]
    head = json.loads((tmp_path / "judge" / "head.json").read_text())
    pieces = torch.tensor([[judge.vocabulary.index(piece) for piece in source + translation]])
    logits = judge.eval().logits(pieces, torch.tensor([types]), torch.ones_like(pieces))[0]
    assert states @ head["weight"] + head["bias"] == pytest.approx(logits.tolist(), abs=0.05)


def test_the_command_writes_the_files_that_ship_and_never_overwrites_them(
    table, encoder_folder, engine, tmp_path, capsys
):
    (tmp_path / "recipe.toml").write_text(f"[[corpus]]\nname = 'animals'\nfiles = '{table}'")
    options = {"output": tmp_path / "judge", "encoder": encoder_folder, "engine": engine, "weak-engine": engine}
    options |= {"recipe": tmp_path / "recipe.toml", "pairs": 40, "steps": 1}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    main(arguments)
    assert re.search("weak: [1-9]", capsys.readouterr().err)
    names = {path.name for path in (tmp_path / "judge").iterdir()}
    assert names == {path.name for path in SHIPPED.iterdir()} - {"README.md"}
    with pytest.raises(SystemExit, match="already exists"):
        main(arguments)
