"""The detector's codes, in the writer's language."""

from django.utils.translation import gettext_lazy as _

from detection.measures import registry
from revision.checks import open_choices
from revision.engines import catalog

MEASURES = {name: _(measure.label) for name, measure in registry.MEASURES.items()}
LOCAL_MEASURES = {name: MEASURES[name] for name in registry.LOCAL_MEASURES}

# Each verdict has a sign as well as a name, so that none is told by its colour alone.
VERDICTS = {"failed": _("Problem found"), "unsure": _("Unsure"), "passed": _("No problem found")}
SIGNS = {"failed": "!", "unsure": "?", "passed": "✓"}
STALE = _("The engine or the measure has changed since this was checked. Check it again.")

REASONS = {
    "untranslated": _("It was left untranslated."),
    "number": _("A number differs in the translation."),
    "date": _("A date or time differs in the translation."),
    "name": _("A name is changed or missing in the translation."),
    "negation_lost": _("The translation has lost the negation."),
    "negation_gained": _("The translation has a negation that you did not write."),
    "invented_subject": _("The translation speaks of someone you did not mention. Say who you mean."),
    "role": _("The translation has changed who does what to whom."),
    "opposite": _("The translation says the opposite."),
    "modality": _("The translation changes whether this is certain, required, asked for or done."),
    "repetition": _("The translation repeats itself."),
    "omission": _("It seems to be missing from the translation."),
    "addition": _("The translation adds something that you did not write."),
    "drift": _("It seems to have changed its meaning."),
}
# The paper's measure gives no reasons.
NO_REASON = _("This part does not come back as you wrote it.")

ORIGINS = {
    open_choices.ORIGIN: _("Answer to a question"),
    "synonym": _("Synonym or other spelling"),
    "definition": _("Dictionary definition"),
    "headword": _("One word for the phrase"),
    "glossary": _("Glossary (model-written)"),
    "jargon": _("Plain words for jargon (model-written)"),
    "name": _("Name kept, with its reading"),
    "order": _("Word order changed"),
    "split": _("Sentence split"),
    "plain": _("Plainer wording"),
    "shorten": _("Redundant part dropped"),
    "comma": _("Clearer punctuation"),
    "accepted": _("You accepted this before"),
    "chat": _("Chat model"),
    # Stored revisions and studies may still name these.
    "gloss": _("From the English gloss"),
    "subject": _("Subject supplied"),
    "object": _("Object supplied"),
    "back_translation": _("From the back translation"),
}


def measures_on_offer() -> dict[str, object]:
    """A measure that asks a chat model is offered only if there is one, and names the server that it sends text to."""
    offered: dict[str, object] = dict(LOCAL_MEASURES)
    if chat := catalog.judging_chat():
        sent = _("Text is sent to %(hosts)s") % {"hosts": ", ".join(chat.destinations)}
        offered |= {name: f"{label} (↗ {sent})" for name, label in MEASURES.items() if name not in offered}
    return offered
