"""What pages outside a project show of the user's projects, and small helpers for those inside."""

from django import template

from revision.accounts.models import User
from revision.checks import wording
from revision.projects import attention, trash
from revision.projects.models import Comment, Question, Sentence
from revision.projects.sentences.renditions import rendition
from translation.text.spans import Span, merged, runs

register = template.Library()
register.filter(trash.erased_at)


@register.simple_tag(takes_context=True)
def attention_count(context: template.Context, user: User) -> int:
    """Count what needs the user's attention, unless this is the To do page, which has counted it already."""
    return sum(heap.count for heap in context["heaps"]) if "heaps" in context else attention.total(user)


@register.simple_tag
def marked(text: str, *stretches: Comment | Question) -> list[tuple[str, bool]]:
    return runs(text, merged(Span(each.start, each.end) for each in stretches if each.start < each.end))


@register.filter
def origin_name(origin: str) -> str:
    return str(wording.ORIGINS[origin])


@register.simple_tag(takes_context=True)
def typed_in(context: template.Context, box: str, key: object = "", saved: str | None = "") -> str:
    """Return what a refused save had in a box of the sentence's page, or else the text that is saved."""
    return (context.get("typed") or {}).get(f"{box}{key}", saved or "")


@register.filter
def is_reworded_since(sentence: Sentence, comment: Comment) -> bool:
    """Tell whether a reader still sees the translation that they asked about, though its source has been revised."""
    question = comment.question
    is_same = rendition(sentence, question.language).text == question.translation
    return is_same and not question.answer and comment.predates(sentence.revision)
