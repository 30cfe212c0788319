"""The clipped endings of notices, such as 必着 and 不可, written out as the clauses that they stand for."""

from collections.abc import Iterator

from detection.rewrites.edit import Edit
from detection.rewrites.generators.rules import Rule, apply_rules, is_noun
from detection.rewrites.original import Original
from translation.text.words import Lexeme

CONFIDENCE = 0.9
_CLOSE = r"(?=[。．.！!）)\s]|$)"
_POLITE_COPULA = "(?:です|とな(?:ります|っています)|とします)"


def _is_action(lexeme: Lexeme) -> bool:
    return lexeme.detail == "サ変可能"


_RULES = [
    Rule(f"(?:までに?|に|が)?必着{_POLITE_COPULA}", "までに届く必要があります", is_noun),
    Rule("(?:までに?|に)?必着(?:でお願いします)", "までに必ず届くようにお願いします", is_noun),
    Rule("(?:までに?|に)?必着(?:で(?!す|お願いします)|にて|(?:する|になる)ように?)", "までに必ず届くように", is_noun),
    Rule(f"(?:までに?|に)?必着(?:のこと)?{_CLOSE}", "までに届くこと", is_noun),
    Rule("(?:までに?|に)?必着(?=の(?!こと))の", "までに届く必要がある", is_noun),
    Rule(f"の?消印有効(?:{_CLOSE}|(?=です|と))", "までの消印があれば有効", is_noun),
    Rule("厳守(?=でお願い)で", "を必ず守るように", is_noun),
    Rule(f"厳守{_POLITE_COPULA}", "を必ず守ってください", is_noun),
    Rule(f"厳守(?:のこと)?{_CLOSE}", "を必ず守ること", is_noun),
    Rule(f"は?不可{_POLITE_COPULA}", "はできません", _is_action),
    Rule(f"は?不可{_CLOSE}", "はできない", _is_action),
    Rule(f"([もは]?)可{_POLITE_COPULA}", r"\1できます", _is_action),
    Rule(f"([もは]?)可{_CLOSE}", r"\1できる", _is_action),
    Rule("は?厳禁(?=です|と|[。！]|$)", "は絶対に禁止", is_noun),
    Rule("不要(?=です|[。！）)]|$)", "は不要", is_noun),
    Rule("必須(?=です|[。！）)]|$)", "が必要", is_noun),
    Rule("済み?です", "してあります", _is_action),
    Rule("済みの", "した", _is_action),
    Rule("予定(?=です|だ)", "する予定", _is_action),
    Rule("可能です", "できます", _is_action),
    Rule("次第(?=[、ごお])", "たらすぐに", lambda word: word.lemma == "為る"),
    Rule("時(?=[はにの])", "のとき", lambda word: word.subpos == "普通名詞"),
    Rule("後(?=[はに、])", "の後", _is_action),
    Rule("前(?=[はに])", "の前", _is_action),
    Rule("等(?=[はがをのにで、])", "など", is_noun),
    Rule("要(予約|申込|申し込み|登録|確認|相談|連絡)(?=です|[。）)]|$)", r"\1が必要"),
]


def opened_endings(original: Original) -> Iterator[Edit]:
    return apply_rules(original, _RULES, "jargon", CONFIDENCE)
