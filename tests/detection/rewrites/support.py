from detection.rewrites.original import Original
from detection.syntax.japanese import parse
from translation.text.protected import Protector


def original_of(text, **fields):
    """A sentence underlined from end to end."""
    analysis = {"text": text, "translation": "", "back_translation": "", "flagged": [{"start": 0, "end": len(text)}]}
    return Original(analysis | fields, parse([text], Protector())[0], Protector())
