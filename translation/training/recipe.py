"""A recipe says what to train on, and how. It is read from a TOML file, or made from a list of tables."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from translation.errors import UserError
from translation.markup.methods import METHODS
from translation.markup.tokenisation import TOKENISATIONS

Section = TypeVar("Section", "Corpus", "Shape", "Settings")


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise UserError(message)


@dataclass(frozen=True)
class Corpus:
    name: str
    files: str
    """This is a path or glob, relative to the recipe. `{corpora}` stands for the folder given on the command line."""
    columns: tuple[str, ...] = ()
    """These are the languages of a tab-separated file that has no header."""
    weight: float = 1.0
    """This says how often a pair is drawn, relative to the pairs of other corpora."""
    late_weight: float = -1.0
    """This is the weight from `late_from` on. Negative means unchanged."""
    keep: float = 1.0
    """This share is kept, by choosing the pairs whose words are most like general text."""
    dictionary: bool = False
    credit: str = "Not stated"
    licence: str = "Not stated"

    def __post_init__(self) -> None:
        _require(self.weight >= 0, f"The weight of {self.name} cannot be negative.")
        _require(0 < self.keep <= 1, f"keep must be above 0 and at most 1 for {self.name}.")

    def weight_at(self, late: bool) -> float:
        return self.late_weight if late and self.late_weight >= 0 else self.weight


@dataclass(frozen=True)
class Shape:
    encoder_layers: int = 7
    decoder_layers: int = 2
    feed_forward: int = 1536
    source_pieces: int = 15000
    target_pieces: int = 11000
    pieces: Mapping[str, int] = field(default_factory=dict)
    """Sizes by language take the place of those by side, so that both directions share their vocabularies."""
    encoder_credit: str = "paraphrase-multilingual-MiniLM-L12-v2 (Sentence Transformers, Apache-2.0)"

    def __post_init__(self) -> None:
        sizes = self.encoder_layers, self.decoder_layers, self.feed_forward
        _require(min(sizes) > 0, "Every size under [model] must be above 0.")
        for size in (self.source_pieces, self.target_pieces, *self.pieces.values()):
            _require(isinstance(size, int) and size >= 200, "A vocabulary needs at least 200 pieces.")

    def vocabulary_sizes(self, source: str, target: str) -> tuple[int, int]:
        return self.pieces.get(source, self.source_pieces), self.pieces.get(target, self.target_pieces)


@dataclass(frozen=True)
class Settings:
    minutes: float = 60.0
    steps: int = 0
    """When above 0, this is the length of the run in place of `minutes`. Such a run is repeatable."""
    max_passes: int = 30
    """This ends a run before its minutes are up when the text is too little to fill them."""
    late_from: float = 0.5
    """From this share of the run on, corpora are drawn by their late weights."""
    frozen_layers: int = 0
    rate: float = 2e-3
    encoder_rate: float = 8e-4
    embedding_rate: float = 1e-3
    weight_decay: float = 0.04
    dropout: float = 0.1
    label_smoothing: float = 0.1
    max_pieces: int = 128
    batch_rows: int = 8
    batches_per_step: int = 4
    development_pairs: int = 100
    masked: float = 0.08
    joined: float = 0.06
    sourceless: float = 0.005
    """This share of examples has no source, so that the engine can also score a sentence by itself."""
    polite: bool = False
    second_try: bool = True
    """With this, the engine translates again, with masks, when it has lost a number or what looks like a name."""
    seed: int = 1
    markup: str = ""
    """This is the method that the engine is for. With one, the cells of a table are XML fragments."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            _require(isinstance(value, str) or value >= 0, f"{name} cannot be negative.")
        for name in ("minutes", "max_passes", "batch_rows", "batches_per_step", "development_pairs"):
            _require(getattr(self, name) > 0, f"{name} must be above 0.")
        for name in ("dropout", "label_smoothing", "sourceless"):
            _require(getattr(self, name) < 1, f"{name} must be below 1.")
        _require(self.late_from <= 1, "late_from is a share of the run, from 0 to 1.")
        _require(8 <= self.max_pieces <= 256, "max_pieces must be from 8 to 256.")
        _require(self.markup in ("", *METHODS), f"markup must be one of: {', '.join(METHODS)}.")

    def lasting(self, minutes: float | None, steps: int | None) -> "Settings":
        """Returns these settings with the length that the command line gives, if it gives one."""
        if minutes is not None:
            return replace(self, minutes=minutes, steps=0)
        _require(steps is None or steps > 0, "--steps must be above 0.")
        return replace(self, steps=steps or self.steps)

    @property
    def pieces_in_a_step(self) -> int:
        return self.max_pieces * self.batch_rows * self.batches_per_step

    @property
    def tokenisation(self) -> str:
        """This is empty if the engine never sees a tag."""
        return self.markup if self.markup in TOKENISATIONS else ""


@dataclass(frozen=True)
class Recipe:
    corpora: tuple[Corpus, ...]
    shape: Shape = field(default_factory=Shape)
    settings: Settings = field(default_factory=Settings)


# Gentle enough to learn a team's terms and style from a small memory without forgetting the language.
ADAPTING = Settings(minutes=10, max_passes=10, frozen_layers=4, rate=2e-4, encoder_rate=1e-4, embedding_rate=3e-4)
# A GPU wants one large batch. A small memory still needs many small steps, though.
ON_A_GPU: dict[str, Any] = {"batch_rows": 192, "batches_per_step": 1}
ADAPTING_ON_A_GPU: dict[str, Any] = {"batch_rows": 32, "batches_per_step": 1}
# Tags make lines longer, so a batch has fewer and wider rows.
TOKENISED: dict[str, Any] = {"max_pieces": 160, "batch_rows": 6}


def recipe_for(
    tables: Sequence[Path],
    path: Path | None,
    corpora_folder: Path | None,
    adapting: bool,
    markup: str = "",
    further: Sequence[Corpus] = (),
    gpu: bool = False,
) -> Recipe:
    """Returns the recipe at `path`, if there is one, with the tables or TMX files as further corpora."""
    defaults = ADAPTING if adapting else Settings()
    # The method changes the defaults under what the recipe says, and may itself come from the recipe.
    markup = markup or (read_recipe(path, corpora_folder).settings.markup if path else "")
    if markup in TOKENISATIONS:
        defaults = replace(defaults, **TOKENISED)
    if gpu:
        defaults = replace(defaults, **(ADAPTING_ON_A_GPU if adapting else ON_A_GPU))
    recipe = read_recipe(path, corpora_folder, defaults) if path else Recipe((), settings=defaults)
    recipe = replace(recipe, settings=replace(recipe.settings, markup=markup))
    names = Counter(table.name for table in tables)
    added = [
        Corpus(table.name if names[table.name] == 1 else str(table), str(table)) for table in dict.fromkeys(tables)
    ]
    corpora = (*recipe.corpora, *added, *further)
    _require(bool(corpora), "Give a table, a TMX file or --memory to train on, or a recipe that has a [[corpus]].")
    [(name, count)] = Counter(corpus.name for corpus in corpora).most_common(1)
    _require(count == 1, f"Two corpora are named {name}.")
    return replace(recipe, corpora=corpora)


def read_recipe(path: Path, corpora_folder: Path | None = None, defaults: Settings | None = None) -> Recipe:
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(f"The recipe {path} cannot be read: {error}") from error
    for name in document.keys() - {"corpus", "model", "training"}:
        raise UserError(f"A recipe has [[corpus]], [model] and [training] sections, but no {name}.")
    _require(isinstance(document.get("corpus", []), list), "Write [[corpus]] with double brackets.")
    corpora = [_section(Corpus, "[[corpus]]", table) for table in document.get("corpus", [])]
    training = document.get("training", {})
    _require(isinstance(training, dict), "[training] must be a section of the recipe.")
    return Recipe(
        tuple(_located(corpus, path.parent, corpora_folder) for corpus in corpora),
        _section(Shape, "[model]", document.get("model", {})),
        _section(Settings, "[training]", vars(defaults or Settings()) | training),
    )


def _located(corpus: Corpus, recipe_folder: Path, corpora_folder: Path | None) -> Corpus:
    if "{corpora}" not in corpus.files:
        return replace(corpus, files=str(recipe_folder / corpus.files))
    _require(corpora_folder is not None, f"Say with --corpora which folder holds {Path(corpus.files).name}.")
    return replace(corpus, files=corpus.files.replace("{corpora}", str(corpora_folder)))


def _section(kind: type[Section], title: str, table: Any) -> Section:
    _require(isinstance(table, dict), f"{title} must be a section of the recipe.")
    defaults: dict[str, Any] = {
        option.name: option.default if option.default_factory is MISSING else option.default_factory()
        for option in fields(kind)
    }
    for name in sorted(defaults.keys() - table.keys()):
        _require(defaults[name] is not MISSING, f"{title} needs {name}.")
    values: dict[str, Any] = {}
    for name, value in table.items():
        _require(name in defaults, f"{title} has no setting {name}. It has: {', '.join(defaults)}.")
        expected: Any = str if defaults[name] is MISSING else type(defaults[name])
        fits = type(value) is expected or (type(value), expected) in {(int, float), (list, tuple)}
        _require(fits, f"{name} under {title} cannot be {value!r}.")
        values[name] = expected(value)
    return kind(**values)
