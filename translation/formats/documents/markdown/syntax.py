"""The Markdown parser, set up to say how each thing inside a line was written, and its tokens as pieces."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from translation.formats.documents.paragraphs.pieces import Edge, Kind, Piece, Wrapper, wordless
from translation.formats.documents.web.inline import InlineHtml, code_piece, emphasis_of, label_of
from translation.formats.documents.web.tokens import tokens_of
from translation.text.scripts import is_spaced

Rule = Callable[[StateInline, bool], bool]

# Common extensions that hold no words. Those that stand apart: an alert, a task's box, a container's fence and a
# heading's id. Those that stand among words: a footnote's mark, a template's tag, and marks that failed to pair.
_APART = re.compile(r"\A\[![\w-]+\][+-]?|\A\[[ xX]\](?=\s)|^:::+[ -~]*|\{#[\w-]+\}$", re.MULTILINE | re.ASCII)
_AMONG_WORDS = re.compile(r"\[\^[^\]\s]{1,100}\]|\{%.{0,300}?%\}|\{\{[<%].{0,300}?[>%]\}\}")
_UNPAIRED = re.compile(r"(\*{2,}|~{2,})")
_RECORDED = ("newline", "escape", "backticks", "link", "image", "autolink", "html_inline", "entity", "math_inline")


@cache
def parser() -> MarkdownIt:
    """It reads CommonMark with GitHub's tables, strikethrough, footnotes and mathematics, and MkDocs' notes."""
    markdown = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False).use(admon_plugin)
    markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    markdown.disable(["text_join", "footnote_ref"])  # the first would hide how a character was escaped
    ruler = markdown.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in _RECORDED:
            ruler.at(name, _recording(rule))
    ruler.after("link", "extension", _extension)
    return markdown


def pieces_of(inline: Token, language: str) -> list[Piece]:
    html = InlineHtml()
    tokens = inline.children or []
    is_figure = [each.type for each in tokens] in (["image"], ["link_open", "image", "link_close"])
    _read(tokens, html, language, is_figure=is_figure)
    return html.pieces()


def _read(tokens: list[Token], html: InlineHtml, language: str, *, is_figure: bool = False) -> None:
    """The description of a picture is read only where the picture is the whole paragraph."""
    rest = iter(tokens)
    for token in rest:
        if token.type == "html_inline":
            tag = tokens_of(token.content)[-1]
            if tag.kind == "end":
                html.end_tag(tag.tag, [token.content])
            elif tag.tag:
                html.start_tag(tag.tag, tag.attributes, [token.content], is_closed=tag.kind == "closed")
            else:
                html.add(wordless("object", [token.content], label_of([token.content])))
        elif token.markup == "autolink":
            address, closing = next(rest), next(rest)
            html.add(Piece("literal", address.content, [closing.meta["written"]]))
        elif token.type == "image" and is_figure and token.children:
            html.add(_edge("image", "![", Wrapper(("![", token.meta["closing"]), ["!["])))
            _read(token.children, html, language)
            html.add(_edge("image", token.meta["closing"]))
        else:
            for event in _events(token, language):
                html.add(event)


def _events(token: Token, language: str) -> Iterator[Piece | Edge]:
    written = token.meta.get("written", "")
    if token.type == "text":
        for at, part in enumerate(_UNPAIRED.split(token.content)):
            if part:
                yield wordless("object", [f"\\{part[0]}" * len(part)], part) if at % 2 else Piece("text", part)
    elif token.type == "text_special":
        yield Piece("text", token.content, [written])
    elif token.type == "softbreak":
        yield Piece("text", " ", ["\n"]) if is_spaced(language) else wordless("wrap", ["\n"])
    elif token.type == "hardbreak":
        yield wordless("break", ["\\\n" if written.startswith("\\") else "  \n"], "<br/>")
    elif token.type == "code_inline" or token.type.startswith("math_inline"):
        yield code_piece(token.content if token.type == "code_inline" else written, [written])
    elif token.type == "link_open":
        link = Wrapper(("[", token.meta["closing"]), ["["], link=str(token.attrs["href"]) or "#")
        yield _edge("link", "[", link)
    elif token.type == "link_close":
        yield _edge("link", token.meta["closing"])
    elif token.nesting:
        marks = Wrapper((token.markup, token.markup), [token.markup], emphasis=emphasis_of(token.tag))
        yield _edge(token.markup, token.markup, marks if token.nesting == 1 else None)
    else:
        yield wordless(token.meta.get("kind", "object"), [written], label_of([written]))


def _edge(key: str, written: str, opens: Wrapper | None = None) -> Edge:
    """Markdown's own pairs are stronger than HTML's tags, which need not nest with them."""
    return Edge(("markdown", key), wordless("end", [written]), opens, strength=1)


def _recording(rule: Rule) -> Rule:
    """Wraps a rule so that the last token that it makes says what the rule read."""

    def recorded(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and (made := [token for token in state.tokens[known:] if token.type != "text"]):
            made[-1].meta["written"] = state.src[start : state.pos]
            if made[0].type in ("link_open", "image") and made[0].markup != "autolink":
                made[0].meta["closing"] = made[-1].meta["closing"] = _closing(state, start + (made[0].type == "image"))
        return True

    return recorded


def _closing(state: StateInline, bracket: int) -> str:
    """A link such as `[label]` is found by its own words, so it must keep them when those are translated."""
    end = parseLinkLabel(state, bracket)
    closing = state.src[end : state.pos]
    return f"][{state.src[bracket + 1 : end]}]" if closing in ("]", "][]") else closing


def _extension(state: StateInline, silent: bool) -> bool:
    kinds: dict[Kind, re.Pattern[str]] = {"end": _APART, "object": _AMONG_WORDS}
    for kind, pattern in kinds.items() if not silent else ():
        if found := pattern.match(state.src, state.pos, state.posMax):
            state.push("extension", "", 0).meta = {"written": found[0], "kind": kind}
            state.pos = found.end()
            return True
    return False
