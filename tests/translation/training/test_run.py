import re
from dataclasses import replace

import pytest

pytest.importorskip("torch", reason="training needs the train extra")

import ctranslate2
import torch

from translation.engines.ctranslate import CTranslateEngine
from translation.errors import UserError
from translation.training.batches import count_labels, pack
from translation.training.corpus import load_parts
from translation.training.earlier_engine import read_engine
from translation.training.mixture import Example
from translation.training.muon import Muon
from translation.training.run import Job, train
from translation.training.vocabulary import END, START

pytestmark = pytest.mark.slow


def ignore(line):
    pass


def test_the_engine_translates_sentences_that_it_never_saw(toy, table, trained):
    [part] = load_parts(toy.recipe(table).corpora, "ja", "en", None, 100)
    sources, references = zip(*part.development, strict=True)
    translations = CTranslateEngine(trained, 1).translate(sources, "ja", "en")
    assert len(references) == 9
    assert sum(map(str.__eq__, translations, references)) >= 8


@pytest.mark.parametrize("second_try", [True, False])
def test_a_lost_number_is_put_back_unless_the_recipe_says_not(
    toy, table, encoder_folder, trained, tmp_path, second_try
):
    recipe = toy.recipe(table, replace(toy.SETTINGS, steps=1, second_try=second_try))
    train(Job(recipe, "ja", "en", tmp_path, encoder_folder, trained), ignore)
    assert ("42" in CTranslateEngine(tmp_path, 1).translate(["猫が42犬を見た。"], "ja", "en")[0]) == second_try


def test_the_card_gives_data_licence_settings_and_scores(trained):
    card = (trained / "ja-en" / "README.md").read_text("utf-8")
    assert "| animals | The tests | CC0 | 196 | 187 |" in card
    assert "| frozen_layers | 1 |" in card
    assert float(re.search(r"\| animals \| 9 \| ([\d.]+) \|", card)[1]) > 90
    assert [path.name for path in trained.iterdir()] == ["ja-en"]


def test_ctranslate2_computes_what_torch_does_on_packed_rows(toy, trained):
    model, (source, target) = read_engine(trained / "ja-en")
    # Wrong translations, whose loss is large and shows any difference.
    pairs = [("猫が犬を見た。", "The cow helped."), ("馬", "the fish the bird"), ("魚を呼んだ。", "saw")]
    examples = [Example([START, *source.encode(ja), END], [START, *target.encode(en), END]) for ja, en in pairs]
    [[batch]] = pack(examples, replace(toy.SETTINGS, max_pieces=48, batch_rows=1))
    loss = model(*torch.from_numpy(batch).long()) * count_labels(batch)
    scores = ctranslate2.Translator(str(trained / "ja-en"), compute_type="float32", intra_threads=1).score_batch(
        [source.encode(ja, out_type=str) for ja, _ in pairs], [target.encode(en, out_type=str) for _, en in pairs]
    )
    assert loss.item() == pytest.approx(-sum(sum(score.log_probs) for score in scores), rel=1e-3)


def test_stacked_muon_moves_weights_as_torchs_own_does():
    torch.manual_seed(1)
    start = [torch.randn(shape) for shape in [(8, 16), (8, 16), (16, 8), (8, 8)]]
    ours, theirs = ([each.clone().requires_grad_() for each in start] for _ in range(2))
    optimisers = [
        Muon([{"params": ours, "lr": 0.1}], 0.04, torch.float32),
        torch.optim.Muon(theirs, lr=0.1, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
    ]
    for _ in range(3):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            other.grad = one.grad.clone()
        for optimiser in optimisers:
            optimiser.step()
    for first, one, other in zip(start, ours, theirs, strict=True):
        assert (one - other).norm() < 0.05 * (other - first).norm()


@pytest.mark.parametrize("frozen_layers", [0, 1])
def test_only_frozen_layers_and_their_embeddings_stay_as_they_were(toy, table, trained, tmp_path, frozen_layers):
    recipe = toy.recipe(table, replace(toy.SETTINGS, steps=10, frozen_layers=frozen_layers))
    train(Job(recipe, "ja", "en", tmp_path, tmp_path, trained), ignore)
    before, after = (read_engine(folder / "ja-en")[0].state_dict() for folder in (trained, tmp_path))
    names = ["source_embeddings.weight", "encoder.0.feed.expand.weight", "encoder.1.feed.expand.weight"]
    kept = [torch.allclose(before[name], after[name], atol=1e-4) for name in names]
    assert kept == [bool(frozen_layers), bool(frozen_layers), False]


def test_a_stopped_run_resumes_to_the_same_weights(toy, table, encoder_folder, tmp_path):
    recipe = toy.recipe(table, replace(toy.SETTINGS, steps=30, joined=0.2, masked=0.2, dropout=0.1, frozen_layers=0))
    whole, stopped = (Job(recipe, "en", "ja", tmp_path / name, encoder_folder) for name in ("whole", "stopped"))
    train(whole, ignore)

    def stop_once_saved(line):
        if line.endswith("saved"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(stopped, stop_once_saved)
    with pytest.raises(UserError, match="other frozen_layers"):
        train(replace(stopped, recipe=toy.recipe(table)), ignore)
    lines = []
    train(stopped, lines.append)
    assert 0 < int(re.search(r"Resuming from .* at (\d+)%", "\n".join(lines))[1]) < 100
    assert (stopped.folder / "model.bin").read_bytes() == (whole.folder / "model.bin").read_bytes()


def test_an_earlier_engine_adapts_to_a_memory_without_the_encoder(toy, trained, tmp_path):
    memory = toy.write_table(tmp_path / "memory.tsv", [(ja, en.replace("saw", "sought")) for ja, en in toy.PAIRS[::3]])
    recipe = toy.recipe(memory, replace(toy.SETTINGS, steps=30, rate=0.005, encoder_rate=0.002))
    train(Job(recipe, "ja", "en", tmp_path / "ours", tmp_path / "no encoder", trained), ignore)
    before, after = (CTranslateEngine(folder, 1) for folder in (trained, tmp_path / "ours"))
    assert before.translate(["猫が犬を見た。"], "ja", "en") == ["The cat saw the dog."]
    assert after.translate(["猫が犬を見た。"], "ja", "en") == ["The cat sought the dog."]


def test_mistakes_are_named(toy, table, encoder_folder, trained, tmp_path):
    job = Job(toy.recipe(table), "ja", "en", tmp_path / "out", encoder_folder)
    (tmp_path / "ja-en").mkdir()
    (tmp_path / "ja-en" / "model.bin").write_text("not a model")
    (tmp_path / "en-ja.checkpoint").write_text("not a checkpoint")
    long = toy.write_table(tmp_path / "long.tsv", [(ja * 3, en * 3) for ja, en in toy.PAIRS])
    mistakes = {
        "already exists": replace(job, output=trained),
        "must differ": replace(job, target="ja"),
        "not a language tag": replace(job, target="../en"),
        "columns ja, fr": replace(job, target="fr"),
        "install meaning": replace(job, encoder=tmp_path),
        "no engine in": replace(job, continue_from=tmp_path / "nowhere"),
        "is not one": replace(job, continue_from=tmp_path),
        "not a usable checkpoint": replace(job, source="en", target="ja", output=tmp_path),
        "the encoder has 2": replace(job, recipe=replace(job.recipe, shape=replace(toy.SHAPE, encoder_layers=3))),
        "No pair fits in 8": replace(job, recipe=toy.recipe(long, replace(toy.SETTINGS, max_pieces=8))),
        "must be UTF-8": replace(job, excluded=[trained / "ja-en" / "model.bin"]),
        "Too few": replace(job, recipe=toy.recipe(toy.write_table(tmp_path / "one.tsv", toy.PAIRS[:1]))),
    }
    for message, mistaken in mistakes.items():
        with pytest.raises(UserError, match=message):
            train(mistaken, ignore)
