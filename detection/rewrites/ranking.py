"""Which candidates are shown, and in what order."""

from collections import Counter
from collections.abc import Sequence

from detection.rewrites.passage import Passage
from detection.rewrites.suggestion import Suggestion
from detection.rewrites.trials import Candidate

MOST_AN_UNDERLINE = 5
PLACES_FOR_CHOICES = 3  # one choice shown alone would look like advice


def offered(passage: Passage, tried: Sequence[Candidate]) -> list[Suggestion]:
    candidates = [candidate for candidate in tried if candidate.beats_original]
    paraphrases = sorted((each for each in candidates if each.edit.choice is None), key=lambda each: -each.merit)
    choices = sorted(
        (each for each in candidates if each.edit.choice is not None),
        key=lambda each: (each.edit.origin != "subject", each.edit.choice),
    )
    shown: Counter[int] = Counter()
    suggestions: dict[str, Suggestion] = {}
    for candidate in [*paraphrases, *choices]:
        edit = candidate.edit
        near = passage.underlines_near(edit.span) or range(len(passage.analysis["flagged"]))
        most = MOST_AN_UNDERLINE - (min(len(choices), PLACES_FOR_CHOICES) if edit.choice is None else 0)
        underlines = [index for index in near if shown[index] < most]
        if underlines and candidate.translation not in suggestions:
            shown.update(underlines)
            suggestions[candidate.translation] = Suggestion(
                text=candidate.text,
                translation=candidate.translation,
                back_translation=candidate.back_translation,
                c_measure=candidate.c_measure,
                score=candidate.score,
                verdict=candidate.verdict,
                origin=edit.origin,
                start=edit.span.start,
                end=edit.span.end,
                replacement=edit.replacement,
                underlines=underlines,
                is_choice=edit.choice is not None,
            )
    return list(suggestions.values())
