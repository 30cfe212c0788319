"""How often something happens, which one word may say: 隔週 as "every week", 毎月 as "weekly", 時々 as "always"."""

from collections.abc import Iterator

from detection.measures.meaning.checks.opposites import Wordings, bilingual_sentences, sense
from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text.spans import Span

_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_ALTERNATE = sense(
    "隔[日週月年]|[1一](?:日|週間?|[かヶカ]月|年)(?:おき|置き)",
    "隔|おき|置き|[2二]|交[互代替]|第[1一3三]",
    rf"(?:every (?:other|second)|alternate) (?:day|week|month|year|{_DAY})s?|fortnightly",
    r"other|second|alternat\w+|bi-?(?:week|month|enn|annu|year)\w+|fortnight\w*|two|2|twice|apart|interval\w*",
)
# Of each kind, at most one can be true of the same thing.
_KINDS = [
    [
        sense("毎日", "日|朝|晩|夜|デイリー", "every day|daily", r"\w*days?|daily|everyday|nights?|mornings?"),
        sense("毎週", "週|曜|ウィーク", "every week|weekly", rf"\w*week\w*|{_DAY}s?"),
        sense("毎月", "月", "every month|monthly", r"\w*month\w*"),
        sense("毎年", "年", "every year|yearly|annually", r"\w*year\w*|annu\w+"),
    ],
    [
        sense(
            "常に(?<!非常に)|いつも(?![のよと通ど])",
            "常|いつ|必ず|ずっと|毎",
            "always",
            "constant\\w*|all|every\\w*|usual\\w*",
        ),
        sense(
            "時々|ときどき|時折|たまに",
            "時|とき|たま|ことが|ことも|場合",
            "sometimes|occasionally",
            r"times?|occasion\w*|while|then",
        ),
    ],
]


def changed_frequency(comparison: Comparison) -> Iterator[Finding]:
    source = comparison.source
    for sentence, texts in bilingual_sentences(comparison):
        ours, theirs = texts
        for meant in _changed(texts, ours, theirs):
            if found := meant[ours].plain.search(source.prose, *sentence):
                yield Finding("date", Span(*found.span()).of(source.text), Span(*found.span()))


def _changed(texts: dict[str, str], ours: str, theirs: str) -> Iterator[dict[str, Wordings]]:
    """Yield each frequency that the translation would get wrong, if the source has it."""

    def is_only_in(frequency: dict[str, Wordings], one: str, other: str) -> bool:
        return bool(frequency[one].plain.search(texts[one])) and not frequency[other].possible.search(texts[other])

    if is_only_in(_ALTERNATE, ours, theirs):  # left out, it reads as every time
        yield _ALTERNATE
    if is_only_in(_ALTERNATE, theirs, ours):
        yield from _KINDS[0]
    for kind in _KINDS:
        if any(is_only_in(rival, theirs, ours) for rival in kind):
            yield from (meant for meant in kind if is_only_in(meant, ours, theirs))
