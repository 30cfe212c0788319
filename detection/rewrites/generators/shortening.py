"""Dropping what adds nothing to the message."""

import re
from collections.abc import Iterator

from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.english import stems
from detection.rewrites.generators.rules import END, Rule, apply_rules, is_noun, is_pause, is_predicate
from detection.rewrites.original import Original
from detection.rewrites.predicates import finished
from translation.text.jmdict import JMdict
from translation.text.spans import Span

CONFIDENCE = 0.8
_RULES = [
    Rule(
        "(?:え[ーえっ]*と|あの[ーう]?|その[ーう]|う[ーう]ん|んー+|ま[あぁ]|なんか|あっ?|あー+)[、，](?=.{4})",
        "",
        is_pause,
    ),
    Rule("の(?:方|ほう)(?=[をは]|から|に?確認|で)", "", lambda word: word.pos == "代名詞" or word.subpos == "普通名詞"),
    Rule("という(?:ふう|風)に(?=思|考)", "と", is_predicate),
    Rule("という形(?=にな)", "こと", lambda word: word.pos == "動詞"),
    Rule("(?<=たい)(?:と|なと|かなと)思(?:います|っています|っております)", "です"),
    Rule("(?:かな|か|な)(?=と思)", "", lambda word: word.pos in ("動詞", "形容詞")),
    Rule("かな?(?=と思)", "だ", lambda word: word.pos == "形状詞"),
    Rule("まず(?=最初|初め|はじめ)|一番(?=最[初後])|あらかじめ(?=予[約定])|今(?=現在|の現状)(?:の)?", ""),
    Rule(f"(?:よ|わ|わよ|ぞ|ぜ|さ){END}", "", lambda word: word.form.startswith("終止形")),
    Rule(
        f"(?<![んの]です)(?<![んの]だ)(?<!ことです)(?:ね[えー]?|な[あぁー]){END}",
        "",
        lambda word: word.form.startswith("終止形"),
    ),
    Rule(f"(?:ね|よ){END}", "", lambda word: word.lemma == "下さる"),
    Rule(f"(?:けど|けれども?|が)(?:ね|な|さ)?{END}", "", lambda word: word.form.startswith("終止形")),
    Rule(f"(?<=[ねよなか])[ー〜～]+{END}", ""),
]
# んです or のだ, but not のだろう, んだって or んだと, nor before から or もの, where it gives a reason,
# nor before ね, without which it would ask the listener to agree.
_EXPLANATORY = re.compile(r"[んの](?:(です)|だ(?![ろっと]))(?!から|もの|もん|よ?ね)")
_WHY = re.compile("どうして(?!も)|なぜ|何故|なんで(?![もすし])|何で(?![もすし])")  # such a question needs its の


def shortenings(original: Original, jmdict: JMdict) -> list[Edit]:
    edits = [*_explanatory_endings(original), *apply_rules(original, _RULES, "shorten", CONFIDENCE)]
    # A sentence of one word may be nothing but its ending: そうですね is not そうです.
    edits = edits if len(original.tree) > 1 else []
    return [*each_and_all(original.text, edits), *_implied_objects(original, jmdict)]


def _explanatory_endings(original: Original) -> Iterator[Edit]:
    """Drop the explanatory の, so that 行くんですが becomes 行きますが."""
    for match in _EXPLANATORY.finditer(original.text):
        index = original.starts.get(match.start(), 0)
        if original.lexeme(index).subpos != "準体助詞" or match.end() not in original.boundaries:
            continue
        if _WHY.search(original.text, 0, match.start()):
            continue
        if original.lexeme(index - 2).lemma != "そう" and (
            found := finished(original, index - 1, is_polite=bool(match[1]))
        ):
            yield Edit(Span(found[0].start, match.end()), found[1], "shorten", CONFIDENCE)


def _implied_objects(original: Original, jmdict: JMdict) -> Iterator[Edit]:
    """Drop an object that its verb implies: 釣る is "to fish", so 魚を adds nothing to it."""
    for number, phrase in enumerate(original.tree.phrases[:-1]):
        held = [word.lexeme for word in phrase.words]
        if len(held) != 2 or not is_noun(held[0]) or held[1].lemma != "を" or original.tree.children[number]:
            continue
        verb = original.after(phrase.span.end)
        verbs = [verb.base] if verb.pos == "動詞" else [f"{verb.base[:-1]}る"] * verb.base.endswith("り")
        meanings = [
            {stems(entry.senses[0].glosses[0]) for word in each for entry in jmdict.entries(word)[:1]}
            for each in ([held[0].base], verbs)
        ]
        if meanings[0] & meanings[1]:
            yield Edit(phrase.span, "", "shorten", CONFIDENCE)
