"""A chat model's opinion on sentences that have been checked, with every wording in it tried through the engine."""

from collections.abc import Sequence
from copy import deepcopy

from detection.analysis import Analysis
from detection.detector import Detector
from detection.inquiry import Unit
from detection.measures.base import Setting
from detection.measures.chat.asking import ask_opinions
from detection.measures.opinion import Opinion, Rewrite
from detection.rewrites.guards import keeps_literals


def second_opinions(checked: Sequence[tuple[Unit, Analysis]], detector: Detector, setting: Setting) -> list[Opinion]:
    """Return an opinion for each sentence. One that the chat model was the measure of is not asked about again."""
    unasked = [(each["text"], each["translation"]) for _, each in checked if "opinion" not in each]
    fresh = iter(ask_opinions(unasked, setting))
    opinions = [deepcopy(each["opinion"]) if "opinion" in each else next(fresh) for _, each in checked]
    for (unit, _), opinion in zip(checked, opinions, strict=True):
        # Rewrites are for the engine, so a translation of the user's own gets none.
        offered = [] if unit.translation else opinion["rewrites"]
        opinion["rewrites"] = [
            each for each in offered if keeps_literals(unit.text, each["text"], setting.protector, setting.source.tag)
        ]
    _try_wordings([unit for unit, _ in checked], opinions, detector)
    return opinions


def _try_wordings(units: Sequence[Unit], opinions: Sequence[Opinion], detector: Detector) -> None:
    """Each wording is tried where its sentence stands, so it gets the translation that it would get in the message."""
    readings = [[each for question in opinion["questions"] for each in question["readings"]] for opinion in opinions]
    wanted = {
        Unit(wording["text"], context=unit.context): None
        for unit, opinion, own in zip(units, opinions, readings, strict=True)
        for wordings in (opinion["rewrites"], own)
        for wording in wordings
    }
    tried = dict(zip(wanted, detector.report(detector.begin(list(wanted))), strict=True))
    for unit, opinion, own in zip(units, opinions, readings, strict=True):
        for reading in own:
            reading["translation"] = tried[Unit(reading["text"], context=unit.context)]["translation"]
        results = [tried[Unit(each["text"], context=unit.context)] for each in opinion["rewrites"]]
        opinion["rewrites"] = [
            Rewrite(
                text=each["text"],
                translation=each["translation"],
                back_translation=each["back_translation"],
                score=each["score"],
                verdict=each["verdict"],
            )
            for each in sorted(results, key=lambda each: -each["score"])
            if each["verdict"] != "unchecked"  # it is not in the writer's language
        ]
