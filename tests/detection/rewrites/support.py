from detection.rewrites.passage import Passage
from detection.syntax.japanese import parse
from translation.text.protected import Protector


def passage_of(text, **fields):
    """A sentence underlined from end to end."""
    analysis = {"text": text, "translation": "", "back_translation": "", "flagged": [{"start": 0, "end": len(text)}]}
    return Passage(analysis | fields, parse([text], Protector())[0], Protector())
