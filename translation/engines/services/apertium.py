"""Apertium, run on this machine.

The `apertium` command cannot keep texts apart. Its tagger changes for good once it meets a word that it was not
trained on, so one text alters the translation of later ones. The pair's stages are therefore run from here:
the tagger once for each text, and the others once for all of them.
"""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
from functools import cache
from itertools import groupby
from pathlib import Path

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.guidance import Guidance
from translation.engines.services.languages import subtags, three_letter_code
from translation.engines.services.service import Service

# Without a final stop the last words can be lost. The empty blanks mark it as ours and keep it out of abbreviations.
ADDED_STOP = "[].[]"
RESERVED = re.compile(r"[][{}^$/\\@<>]")
TERMINATORS = re.compile("[\0\uffff]")
# The generator takes a bare tilde for a mark of its own, and a bracketed blank goes through untouched.
LITERAL_BLANK = re.compile(r"[~\t\r\n]+")
PARAGRAPH_END = re.compile(r"(?<![\r\n])(?=(?:\r?\n){2})")
ESCAPE_OR_BRACKET = re.compile(r"\\(.)|[][]", re.DOTALL)


class Apertium(Service):
    name = "apertium"
    label = "Apertium"

    most_texts = 500
    most_size = 200_000

    def probe(self) -> None:
        self._run(["apertium", "-l"], "")

    def _identity(self, source: str, target: str) -> list[str]:
        words = [word for stage in self._stages(source, target) for word in stage]
        return [
            _digest(path, path.stat().st_mtime) for path in map(Path, words) if path.is_absolute() and path.is_file()
        ]

    def _send(self, texts: list[str], source: str, target: str, guidance: Guidance | None) -> list[str]:
        streams = [_to_stream(text) for text in texts]
        for stage in self._stages(source, target):
            batches = [[stream] for stream in streams] if stage[0].endswith("apertium-tagger") else [streams]
            streams = [stream for batch in batches for stream in self._run_stage(stage, batch)]
        return [_from_stream(stream) for stream in streams]

    def _stages(self, source: str, target: str) -> list[list[str]]:
        pipeline = self._run(["apertium-wblank-mode", "-z", str(_mode_file(source, target))], "")
        # $1 is the generator's option, where -n leaves unknown words unmarked. $2 is the tagger's.
        words = ["-n" if word == "$1" else word for word in shlex.split(pipeline) if word != "$2"]
        return [list(stage) for is_pipe, stage in groupby(words, lambda word: word == "|") if not is_pipe]

    def _run_stage(self, stage: list[str], streams: list[str]) -> list[str]:
        return self._run(stage, "\0".join(streams) + "\0").rstrip("\0").split("\0")

    def _run(self, command: list[str], text: str) -> str:
        try:
            result = subprocess.run(
                command,
                input=text.encode(),
                capture_output=True,
                timeout=self.timeout,
                check=True,
                env=os.environ | {"LC_ALL": "C.UTF-8"},
            )
        except OSError:
            raise EngineError("missing", Complaint.NO_PROGRAM.about(program=command[0])) from None
        except subprocess.TimeoutExpired:
            raise EngineError("unreachable", Complaint.APERTIUM_TIMED_OUT.about(seconds=f"{self.timeout:g}")) from None
        except subprocess.CalledProcessError as error:
            complaint = Complaint.PROGRAM_FAILED.about(program=command[0], status=error.returncode)
            raise EngineError("reply", complaint) from None
        return result.stdout.decode(errors="replace")


def _mode_file(source: str, target: str) -> Path:
    program = shutil.which("apertium")
    if program is None:
        raise EngineError("missing", Complaint.NO_APERTIUM.about())
    data = os.environ.get("APERTIUM_DATADIR") or Path(program).resolve().parents[1] / "share" / "apertium"
    modes = {path.stem: path for path in Path(data).glob("modes/*.mode")}
    (source_language, *_), (target_language, *variants) = subtags(source), subtags(target)
    # Older pairs have two-letter names, and a variant of the target is written as in spa-eng_US.
    for pair in (f"{three_letter_code(source)}-{three_letter_code(target)}", f"{source_language}-{target_language}"):
        for mode in (*(f"{pair}_{variant.upper()}" for variant in variants), pair):
            if mode in modes:
                return modes[mode]
    installed = ", ".join(sorted(modes)) or "none"
    raise EngineError("language", Complaint.NO_PAIR.about(source=source, target=target, pairs=installed))


@cache
def _digest(path: Path, _modified: float) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _to_stream(text: str) -> str:
    escaped = RESERVED.sub(r"\\\g<0>", TERMINATORS.sub(" ", text))
    return "".join(LITERAL_BLANK.sub(r"[\g<0>]", paragraph) + ADDED_STOP for paragraph in PARAGRAPH_END.split(escaped))


def _from_stream(stream: str) -> str:
    return ESCAPE_OR_BRACKET.sub(r"\1", stream.replace(ADDED_STOP, "")).strip()
