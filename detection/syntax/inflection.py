"""Inflecting a predicate.

A predicate is cited in its dictionary form: 書く, 専念する, 忙しい, 聞こえない, 暇だ.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from translation.text.words import Analysable, Lexeme, words

Kind = Literal["verb", "adjective", "copula", "fixed"]
Forms = Mapping[str, tuple[str, ...]]  # each form's spellings; the first is the one that is written

# The a, i, e and o rows of a five-row verb, and its te-form.
_ROWS = {
    "う": ("わ", "い", "え", "お", "って"),
    "く": ("か", "き", "け", "こ", "いて"),
    "ぐ": ("が", "ぎ", "げ", "ご", "いで"),
    "す": ("さ", "し", "せ", "そ", "して"),
    "つ": ("た", "ち", "て", "と", "って"),
    "ぬ": ("な", "に", "ね", "の", "んで"),
    "ぶ": ("ば", "び", "べ", "ぼ", "んで"),
    "む": ("ま", "み", "め", "も", "んで"),
    "る": ("ら", "り", "れ", "ろ", "って"),
}
_HONORIFIC_VERBS = ("下さる", "為さる", "いらっしゃる", "仰る", "御座る")  # ください, not くださり, before ます
_PAST = str.maketrans("てで", "ただ")


@lru_cache(maxsize=20_000)
def lexemes_of(text: str) -> tuple[Lexeme, ...]:
    return tuple(word.lexeme for word in words(Analysable.of(text)))


def kind_of(citation: str) -> Kind:
    # Alone, a verb in kana is often taken for a noun; a full stop settles it.
    last = next(reversed(lexemes_of(f"{citation}。")[:-1]), None)
    if last is None or not last.form.startswith(("終止形", "連体形")) or not citation.endswith(last.base):
        return "fixed"
    if last.pos == "動詞" or last.lemma in ("れる", "られる", "せる", "させる"):
        return "verb" if citation[-1] in _ROWS and not citation.endswith("ずる") else "fixed"
    if last.base.endswith("い") and last.lemma != "まい":
        return "adjective"
    if last.lemma == "だ":
        return "copula"
    return "verb" if last.pos == "接尾辞" and citation[-1] in _ROWS else "fixed"


@lru_cache(maxsize=20_000)
def forms(citation: str) -> Forms:
    """Return the inflected forms of a word in its dictionary form, or none if it does not inflect."""
    match kind_of(citation):
        case "verb":
            return _verb_forms(citation)
        case "adjective":
            return _adjective_forms(citation)
        case "copula":
            return _copula_forms(citation[:-1])
    return {}


def _verb_forms(verb: str) -> Forms:
    last = lexemes_of(f"{verb}。")[-2]
    if last.lemma == "為る" or (verb.endswith("する") and len(last.base) == 3 and last.base[0] > "ヿ"):
        root = verb[:-2]
        rows = [
            root + ending for ending in ("し", "し", "すれ", "しよう", "して", "され", "させ", "でき", "しろ", "せ")
        ]
    elif last.lemma == "来る":
        root, (ko, ki, ku) = verb[:-2], "来来来" if verb[-2] == "来" else "こきく"
        endings = (ko, ki, f"{ku}れ", f"{ko}よう", f"{ki}て", f"{ko}られ", f"{ko}させ", f"{ko}られ", f"{ko}い", ko)
        rows = [root + ending for ending in endings]
    elif last.pos == "助動詞" or "一段" in last.conjugation:  # 変える drops its る before ます, and 帰る does not
        rows = [verb[:-1] + ending for ending in ("", "", "れ", "よう", "て", "られ", "させ", "られ", "ろ", "")]
    else:
        a, i, e, o, te = _ROWS[verb[-1]]
        te = {"行く": "って", "問う": "うて"}.get(last.lemma, te)
        rows = [verb[:-1] + ending for ending in (a, i, e, f"{o}う", te, f"{a}れ", f"{a}せ", e, e, a)]
    before_nai, stem, before_ba, volitional, te, passive, causative, potential, imperative, before_zu = rows
    before_masu = f"{verb[:-1]}い" if last.lemma in _HONORIFIC_VERBS else stem
    past = te[:-1] + te[-1].translate(_PAST)
    negative = f"{verb[:-2]}ない" if last.lemma == "有る" else f"{before_nai}ない"
    shared = {"plain": verb, "past": past, "te": te, "tara": f"{past}ら", "tari": f"{past}り", "ba": f"{before_ba}ば"}
    shared |= {"polite": f"{before_masu}ます", "polite past": f"{before_masu}ました"}
    actions = {"stem": stem, "volitional": volitional, "polite volitional": f"{before_masu}ましょう"}
    actions |= {"polite te": f"{before_masu}まして", "polite tara": f"{before_masu}ましたら"}
    actions |= {"passive": passive, "causative": causative, "potential": potential, "imperative": imperative}
    actions |= {"without": f"{before_zu}ず", "without doing": f"{negative}で"}
    if verb.endswith(("ている", "でいる", "ある", "できる", "出来る")):
        actions = {name: actions[name] for name in ("polite te", "polite tara", "stem")}
    elif last.lemma == "成る":
        del actions["passive"], actions["causative"]  # 悪化させる is 悪くする, not 悪くならせる
    elif last.base.endswith("する") and last.lemma != "為る":
        del actions["potential"]  # 察する has none in できる
    spelt = {name: (spelling,) for name, spelling in (shared | actions).items()}
    return spelt | _negated(_negative_forms(negative, f"{before_masu}ません"))


def _adjective_forms(adjective: str) -> Forms:
    *before, last, _ = lexemes_of(f"{adjective}。")
    if last.lemma == "無い" and last.base in ("ない", "無い"):
        return _negative_forms(adjective, f"{adjective[:-2]}ありません")
    if last.lemma == "ない" and before and (verb := _affirmative(adjective)):
        return _negative_forms(adjective, forms(verb)["negative polite"][0])
    own = _i_forms(adjective, f"{adjective[:-2]}よ" if last.base == "いい" else adjective[:-1])
    adverb = own["adverbial"][0]
    return {**own, **_negated(_negative_forms(f"{adverb}ない", f"{adverb}ありません"))}


def _affirmative(negative: str) -> str | None:
    *_, verb, _, _ = words(Analysable.of(f"{negative}。"))
    citation = negative[: verb.start] + verb.lexeme.base
    return citation if kind_of(citation) == "verb" else None


def _i_forms(adjective: str, root: str) -> dict[str, tuple[str, ...]]:
    endings = {"past": "かった", "te": "くて", "tara": "かったら", "tari": "かったり", "ba": "ければ"}
    endings |= {"polite past": "かったです", "adverbial": "く", "root": ""}
    inflected = {name: (root + ending,) for name, ending in endings.items()}
    return {"plain": (adjective,), "polite": (f"{adjective}です",), **inflected}


def _negative_forms(negative: str, polite: str) -> Forms:
    """Inflect a negative. It is not negated again, and has no root that another predicate's could replace."""
    own = _i_forms(negative, negative[:-1])
    del own["root"]
    return own | {"polite": (polite, *own["polite"]), "polite past": (f"{polite}でした", *own["polite past"])}


def _negated(negative: Forms) -> dict[str, tuple[str, ...]]:
    return {f"negative {name}": spellings for name, spellings in negative.items()}


def _copula_forms(root: str) -> Forms:
    *held, _, _ = lexemes_of(f"{root}だ。")
    is_adjectival = len(held) < 2 or held[-1].pos == "形状詞" or held[-1].subpos == "形状詞的"
    link = "な" if is_adjectival else "である"
    endings = {"plain": ("だ", "である"), "past": ("だった", "であった"), "te": ("で",), "tara": ("だったら",)}
    endings |= {"tari": ("だったり",), "ba": ("ならば", "であれば"), "polite": ("です",), "polite past": ("でした",)}
    endings |= {"attributive": (link, "な", "の"), "explanatory": ("な",), "adverbial": ("に",), "root": ("",)}
    own = {name: tuple(root + ending for ending in spellings) for name, spellings in endings.items()}
    formal, casual = (_negative_forms(f"{root}{wa}ない", f"{root}{wa}ありません") for wa in ("では", "じゃ"))
    return own | _negated({name: formal[name] + casual[name] for name in formal})
