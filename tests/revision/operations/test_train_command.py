"""From a memory with tags to `translate --markup`, through a really trained engine."""

from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from tests.translation.training import conftest

pytestmark = pytest.mark.slow
toy, encoder_folder = conftest.toy, conftest.encoder_folder

OPEN, CLOSE = "<ph>&lt;b&gt;</ph>", "<ph>&lt;/b&gt;</ph>"
RECIPE = """
[model]
encoder_layers = 2
decoder_layers = 1
feed_forward = 64
source_pieces = 200
target_pieces = 200
[training]
dropout = 0
rate = 0.02
encoder_rate = 0.01
embedding_rate = 0.01
max_pieces = 64
batch_rows = 4
batches_per_step = 1
masked = 0
joined = 0
"""


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()), stderr=(notices := StringIO()))
    return output.getvalue(), notices.getvalue()


@pytest.fixture
def tmx(toy, tmp_path):
    pairs = [
        (
            f"{one}が{OPEN}{other}{CLOSE}を{verb}。",
            f"The {toy.ANIMALS[one]} {toy.VERBS[verb]} the {OPEN}{toy.ANIMALS[other]}{CLOSE}.",
        )
        for one, other, verb in product(toy.ANIMALS, toy.ANIMALS, toy.VERBS)
    ]
    pairs.append(("猫が猫を見た。", f"The cat saw {OPEN}itself{CLOSE}."))
    units = "".join(
        f'<tu><tuv xml:lang="ja-JP"><seg>{ja}</seg></tuv><tuv xml:lang="EN-US"><seg>{en}</seg></tuv></tu>'
        for ja, en in pairs
    )
    path = tmp_path / "animals.TMX"
    path.write_text(f'<tmx version="1.4"><header/><body>{units}</body></tmx>', "utf-16")
    return path


@pytest.fixture
def train(encoder_folder, tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE)
    usual = ["--from", "ja", "--to", "en", "--output", tmp_path / "ours", "--encoder", encoder_folder]
    return lambda *arguments: run("train", *usual, "--recipe", tmp_path / "recipe.toml", *arguments)


@pytest.fixture
def translate(tmp_path):
    def translate_with(line, *arguments):
        (tmp_path / "text").write_text(line, "utf-8")
        return run(
            "translate", tmp_path / "text", "--from", "ja", "--to", "en", "--engine", tmp_path / "ours", *arguments
        )

    return translate_with


@pytest.mark.parametrize("method", ["complete", "partial"])
def test_an_engine_trained_on_a_memory_writes_its_tags_itself(tmx, train, translate, method, tmp_path):
    run("tm_import", tmx, "--memory", "zoo")
    _, notices = train("--memory", "zoo", "--markup", method, "--steps", "200")
    assert "The memory zoo: 1 dropped for tags that only the translation has" in notices
    assert translate(f"犬が{OPEN}馬{CLOSE}を見た。", "--markup", method) == (
        f"The dog saw the {OPEN}horse{CLOSE}.\n",
        "",
    )
    for arguments in ([], ["--markup", "project"]):
        with pytest.raises(CommandError, match=f"Use it with --markup {method}"):
            translate("犬", *arguments)
    (text := tmp_path / "text.txt").write_text("犬が馬を見た。")
    with pytest.raises(CommandError, match="trained on tokenised text"):
        run("analyze", text, "--engine", next(tmp_path.rglob("ja-en/model.bin")).parents[1])


def test_without_a_method_an_engine_never_sees_the_tags_of_a_tmx_file(tmx):
    from translation.training.recipe import Corpus
    from translation.training.sources import read_pairs

    *kept, dropped = read_pairs(Corpus("zoo", str(tmx)), "ja", "en")
    assert kept[0] == ("猫が猫を見た。", "The cat saw the cat.") and dropped is None


def test_an_earlier_engine_gets_pieces_for_the_tags(tmx, train, tmp_path):
    from sentencepiece import SentencePieceProcessor

    train(tmx, "--steps", "1", "--output", tmp_path / "plain")
    train(tmx, "--steps", "1", "--markup", "partial", "--continue-from", tmp_path / "plain")
    pieces = SentencePieceProcessor(str(tmp_path / "ours/ja-en/tgt.spm.model"))
    assert pieces.encode("¬ <ph> &lt;", out_type=str) == ["▁¬", "▁<ph>", "▁&lt;"]


def test_mistakes_name_their_cause(tmx, train):
    with pytest.raises(CommandError, match=r"animals.TMX has nothing in fr. It has en-US, ja-JP"):
        train(tmx, "--to", "fr")
    with pytest.raises(CommandError, match="no memory named zoo"):
        train("--memory", "zoo")
    tmx.write_bytes(tmx.read_bytes()[:1000])
    with pytest.raises(CommandError, match=r"animals.TMX, line 1: the file is cut off"):
        train(tmx)
