"""Judging files. Each sentence's analysis is stored, so that a second run over the same text loads no model."""

import json
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from detection.analysis import VERSION, Analysis
from detection.detector import SENTENCES_AT_ONCE
from detection.inquiry import Unit
from revision.checks import intake
from revision.checks.detectors import detector_for
from revision.checks.setup import Setup
from revision.clients.lint.files import File, FileSentence
from revision.clients.lint.places import Position
from revision.clients.remarks import Remark, remark_on_length, remarks_on
from translation.engines.translator import Translator

Watcher = Callable[[Sequence[int]], Iterable[int]]


class Finding(NamedTuple):
    path: str
    start: Position
    end: Position  # just after its last character
    label: str  # where to look in a file that has no lines, and otherwise empty
    sentence: str
    remark: Remark


def on_one_line(sentence: str) -> str:
    """Return a sentence as the list of those that are fine holds it."""
    return " ".join(sentence.split())


def findings_in(
    files: Sequence[File], setup: Setup, translator: Translator, fine: Container[str], watched: Watcher = iter
) -> list[Finding]:
    """List the remarks on each file in order. `watched` wraps the batches of new sentences, as a progress bar does."""
    protector = translator.protector

    def unit_of(sentence: FileSentence) -> Unit:
        return Unit(sentence.text, "", translator.used_context(sentence.context, setup.target))

    wanted = [
        (file, sentence, remark_on_length(sentence.text, protector))
        for file in files
        for sentence in file.sentences
        if on_one_line(sentence.text) not in fine and intake.can_check(sentence.text, setup.source, protector)
    ]
    analyses = _analyses([unit_of(each) for _, each, too_long in wanted if not too_long], setup, translator, watched)
    findings = []
    for file, sentence, too_long in wanted:
        label = "" if file.has_lines else file.passages[sentence.passage].label
        for remark in [too_long] if too_long else remarks_on(analyses[unit_of(sentence)], setup):
            start, end = file.locate(sentence, remark.span)
            findings.append(Finding(file.path, start, end, label, sentence.text, remark))
    return findings


def _analyses(units: Sequence[Unit], setup: Setup, translator: Translator, watched: Watcher) -> dict[Unit, Analysis]:
    detector = detector_for(setup, translator)
    # They are kept among the translations, and so expire with them, and `--no-cache` passes over both.
    signature = f"analysis {VERSION} {detector.signature.digest()}"
    keys = {unit: json.dumps([unit.text, *unit.context]) for unit in units}
    stored = translator.store.load(signature, list(keys.values()))
    new = [unit for unit, key in keys.items() if key not in stored]
    for start in watched(range(0, len(new), SENTENCES_AT_ONCE)):
        batch = new[start : start + SENTENCES_AT_ONCE]
        fresh = {keys[unit]: json.dumps(each) for unit, each in zip(batch, detector.analyze(batch), strict=True)}
        translator.store.save(signature, fresh)
        stored |= fresh
    return {unit: json.loads(stored[key]) for unit, key in keys.items()}
