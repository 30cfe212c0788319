"""A toy language pair, and an encoder small enough to train on in seconds."""

import io
import json
import string
from itertools import product

import torch
from safetensors.torch import save_file
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from translation.training.recipe import Corpus, Recipe, Settings, Shape

ANIMALS = {"猫": "cat", "犬": "dog", "鳥": "bird", "魚": "fish", "馬": "horse", "牛": "cow", "熊": "bear"}
VERBS = {"見た": "saw", "呼んだ": "called", "探した": "sought", "助けた": "helped"}
PAIRS = [
    (f"{subject}が{thing}を{verb}。", f"The {ANIMALS[subject]} {VERBS[verb]} the {ANIMALS[thing]}.")
    for subject, thing, verb in product(ANIMALS, ANIMALS, VERBS)
]
WIDTH, INNER = 32, 64
SHAPE = Shape(encoder_layers=2, decoder_layers=1, feed_forward=INNER, source_pieces=200, target_pieces=200)
SETTINGS = Settings(
    steps=200,
    frozen_layers=1,
    rate=0.02,
    encoder_rate=0.01,
    embedding_rate=0.01,
    max_pieces=24,
    batch_rows=8,
    batches_per_step=1,
    dropout=0,
    masked=0,
    joined=0,
)


def write_table(path, pairs):
    path.write_text("".join(f"{ja}\t{en}\n" for ja, en in [("ja", "en"), *pairs]), "utf-8")
    return path


def recipe(table, settings=SETTINGS):
    return Recipe((Corpus("animals", str(table), credit="The tests", licence="CC0"),), SHAPE, settings)


def write_encoder(folder):
    """The real encoder's files, with random weights."""
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter([*(text for pair in PAIRS for text in pair), *string.printable]),
        model_writer=model,
        vocab_size=150,
        hard_vocab_limit=False,
        character_coverage=1.0,
        num_threads=1,
        minloglevel=2,
    )
    (folder / "sentencepiece.bpe.model").write_bytes(model.getvalue())
    config = {"hidden_size": WIDTH, "num_attention_heads": 2, "intermediate_size": INNER, "num_hidden_layers": 2}
    (folder / "config.json").write_text(json.dumps(config))

    torch.manual_seed(0)
    pieces = len(SentencePieceProcessor(model_proto=model.getvalue()))
    modules = {
        "embeddings.word_embeddings": torch.nn.Embedding(pieces + 2, WIDTH),
        "embeddings.position_embeddings": torch.nn.Embedding(512, WIDTH),
        "embeddings.token_type_embeddings": torch.nn.Embedding(2, WIDTH),
        "embeddings.LayerNorm": torch.nn.LayerNorm(WIDTH),
    }
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            modules[f"{layer}.attention.{name}"] = torch.nn.Linear(WIDTH, WIDTH)
        modules[f"{layer}.attention.output.LayerNorm"] = torch.nn.LayerNorm(WIDTH)
        modules[f"{layer}.intermediate.dense"] = torch.nn.Linear(WIDTH, INNER)
        modules[f"{layer}.output.dense"] = torch.nn.Linear(INNER, WIDTH)
        modules[f"{layer}.output.LayerNorm"] = torch.nn.LayerNorm(WIDTH)
    weights = {
        f"{name}.{kind}": value for name, module in modules.items() for kind, value in module.state_dict().items()
    }
    save_file(weights, folder / "model.safetensors")
    return folder
