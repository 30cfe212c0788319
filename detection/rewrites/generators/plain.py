"""Everyday words for honorifics, officialese and the contractions of speech. です and ます stay."""

import re
from collections.abc import Iterator
from dataclasses import replace

from detection.lexicon.jmdict import JMdict
from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.endings import carry_over
from detection.rewrites.generators.rules import END, Rule, apply_rules, is_noun, is_pause, is_predicate
from detection.rewrites.passage import Passage
from detection.rewrites.phrasebook import phrasebook
from detection.rewrites.word_lists import WORDS
from detection.syntax.inflection import forms
from translation.text.scripts import KANJI
from translation.text.spans import Span

CONFIDENCE = 0.9
# What follows お送り or ご確認, and what then follows the plain verb's te-form. None leaves the verb alone.
_FRAMES = {
    **dict.fromkeys(["させていただく", "させて頂く", "申し上げる", "いたす", "致す", "する", "になる", "なさる"]),
    **dict.fromkeys(["いただく", "頂く"], "もらう"),
    **dict.fromkeys(["いただける", "頂ける", "願える"], "もらえる"),
    **dict.fromkeys(["くださる", "下さる"], "くれる"),
}
_CONTRACTED = {"てる": ("て", "てい", "で", "でい"), "とく": ("と", "てお", "ど", "でお")}
_CONTRACTED["ちゃう"] = ("ちゃ", "てしま", "じゃ", "でしま")
_THANKS = re.compile("[、，]?(?:本当に|誠に|どうも)?(?:ありがと|有り?難)")
_RULES = [
    Rule("(?<=ます)でしょう(?=か)", ""),
    Rule("でしょう(?=か)", "です", lambda word: not is_predicate(word) or word.pos == "形容詞"),
    Rule("(?<=ください)ませ", ""),
    Rule("で(?:ござい|いらっしゃい)ます", "です", is_noun),
    Rule("でございました", "でした", is_noun),
    Rule("(?<=[がはも])ござい(?=ま)", "あり"),
    Rule(
        "(?:いただけ|頂け)(?:ると|れば|ますと|ましたら)(?:幸い|幸甚)(?:です|に存じます)",
        "ください",
        lambda word: word.lemma == "て",
    ),
    Rule("じゃ(?=な[かく]|ない[^。？?かの]|ありま)", "では", lambda word: is_noun(word) or word.pos == "形状詞"),
    Rule("じゃあ?(?:、|(?![。！ねまな]))", "では、", is_pause),
    Rule("って(?:いう|ゆう)", "という", lambda word: not word.form.startswith("連用形")),
    Rule("って(?=こと|意味|感じ|話)", "という", lambda word: not word.form.startswith("連用形")),
    Rule("って(?=言|思|聞|書)", "と", lambda word: not word.form.startswith("連用形")),
    Rule("って(?!言|思|聞|書|い[うっいわ]|ゆう|こと|意味|感じ|話|[。！？?、のねばさそ]|$)", "は", is_noun),
    Rule("(?:なきゃ|なくちゃ|ないと)(?=いけ|なら|なり)", "なければ", is_predicate),
    Rule(f"(?:なきゃ|なくちゃ|ないと)(?:ね|な)?{END}", "なければならない", is_predicate),
    Rule("(?:なきゃ|なくちゃ|ないと)(?=ですね|です)です", "なければなりません", is_predicate),
    Rule(f"かも(?:ね|な)?{END}", "かもしれない", lambda word: is_predicate(word) or is_noun(word)),
    Rule("かもです", "かもしれません"),
    Rule("っす", "です"),
    Rule("(?:ただいま|ただ今)(?![、。！]|$|戻|帰)", "今"),
    Rule("(?<=こと)なんて", "は"),
    Rule("みたい(?=[でだなに])", "よう", lambda word: word.pos in ("動詞", "形容詞") or word.lemma in ("た", "ない")),
    Rule("みたい(?=[でだなに])", "のよう", is_noun),
    Rule("んで(?=[、，]|[^すしはもあ])", "ので", lambda word: word.form.startswith("連体形")),
    Rule("でしたら", "なら", is_noun),
    Rule(f"とか{END}", "など", is_noun),
    Rule(
        "(?:ウチ|うち)の(?=[^子人妻夫母父])", "私たちの", lambda word: is_pause(word) or word.pos in ("接続詞", "副詞")
    ),
    Rule("さん(?=[はがにのを])", "", lambda word: word.lemma in ("社員", "学生", "業者", "担当", "会社", "患者")),
    Rule("大変(?=ありがと|申し訳|失礼|助か|嬉し)", "本当に"),
    Rule(f"である{END}", "だ", lambda word: is_noun(word) or word.pos == "形状詞"),
    Rule(f"であった{END}", "だった", lambda word: is_noun(word) or word.pos == "形状詞"),
    Rule(f"とな(?:っています|っております){END}", "です", is_noun),
    Rule("ものの[、，]?", "が、", lambda word: word.pos in ("動詞", "形容詞") or word.lemma == "た"),
    Rule("へ(?=[行来帰戻向出送入])", "に", is_noun),
    Rule("より(?=[届来送受参])", "から", is_noun),
    Rule("にて", "で", is_noun),
    Rule("のみ", "だけ", is_noun),
    Rule("際(?:に(?=[^はも])|(?=[、，]))", "ときに", lambda word: word.form.startswith("連体形") or word.lemma == "の"),
    Rule("際(?=に?は)", "とき", lambda word: word.form.startswith("連体形") or word.lemma == "の"),
    Rule("ねば(?=な)", "なければ", lambda word: word.pos == "動詞" and word.lemma != "為る"),
    Rule("けど(?=[、，])", "が", lambda word: word.lemma in ("です", "ます")),
    Rule("とか(?=[はをがのもに])", "など", is_noun),
    Rule("の?かい(?=[？?])", "", lambda word: word.form.startswith(("終止形", "連体形"))),
    Rule("ちょっと(?![、。！？…]|した|来|待っ|すみ|すい|いい|よろし|ごめ|$)", "少し"),
]


def plain_wording(passage: Passage, jmdict: JMdict) -> list[Edit]:
    edits = [
        *_honorific_frames(passage),
        *_humble_causatives(passage),
        *apply_rules(passage, _RULES, "plain", CONFIDENCE),
        *phrasebook("registers", "plain", CONFIDENCE).edits(passage, jmdict),
        *_contractions(passage),
        *_polite_nouns(passage),
    ]
    return each_and_all(passage.text, (_before_thanks(passage, edit) for edit in edits))


def _before_thanks(passage: Passage, edit: Edit) -> Edit:
    """Adjust an edit that stands before thanks.

    One is thanked for what one gives, not for what another receives: 来てくれてありがとう.
    """
    if _THANKS.match(passage.text, edit.span.end):
        return replace(edit, replacement=re.sub("もら(?:い|って|いまして)$", "くれて", edit.replacement))
    return edit


def _honorific_frames(passage: Passage) -> Iterator[Edit]:
    """Turn お送りいたします into 送ります, and ご確認いただけますか into 確認してもらえますか."""
    for index, word in enumerate(passage.words):
        is_prefixed = passage.lexeme(index - 1).lemma == "御"
        stem = passage.text[word.start : word.end]
        verb = _verb_of(stem, word.lexeme.pos, word.lexeme.base)
        if not verb or stem.startswith(WORDS["frozen_honorifics"]) or not (is_prefixed or verb == f"{stem}する"):
            continue
        start = passage.words[index - is_prefixed].start
        te, framed = forms(verb)["te"][0], passage.text[start : word.end]
        if passage.text.startswith(("ください", "下さい"), word.end):
            yield Edit(Span(start, word.end), te, "plain", CONFIDENCE)
            continue
        for frame, auxiliary in _FRAMES.items():
            if frame in ("する", "になる") and (not is_prefixed or (frame == "になる" and stem in ("迷惑", "負担"))):
                continue
            plain = te + auxiliary if auxiliary else verb
            if found := carry_over(passage.text, passage.words, start, framed + frame, plain):
                yield Edit(*found, "plain", CONFIDENCE)
                break


def _verb_of(stem: str, pos: str, base: str) -> str | None:
    """Return the verb that has this stem, if any does. After お, a verb's stem is often taken for a noun."""
    if pos == "動詞":
        guesses = [base]
    elif pos != "名詞":
        return None
    elif "ぁ" <= stem[-1] <= "ゖ":
        guesses = [stem[:-1] + stem[-1].translate(str.maketrans("いきぎしちびみり", "うくぐすつぶむる")), f"{stem}る"]
    else:
        guesses = [f"{stem}す" if stem == "話" else f"{stem}する"]
    return next((verb for verb in guesses if forms(verb).get("stem", ("",))[0] in (stem, f"{stem}し")), None)


def _humble_causatives(passage: Passage) -> Iterator[Edit]:
    """Make humble causatives plain, so that 送らせていただきます becomes 送ります."""
    for index, word in enumerate(passage.words):
        is_causative = word.lexeme.pos == "動詞" and passage.lexeme(index + 1).lemma in ("せる", "させる")
        if is_causative and "御" not in (passage.lexeme(index - 1).lemma, passage.lexeme(index - 2).lemma):
            causative = passage.text[word.start : passage.words[index + 1].end]
            for humble in (f"{causative}ていただく", f"{causative}て頂く"):
                if found := carry_over(passage.text, passage.words, word.start, humble, word.lexeme.base):
                    yield Edit(*found, "plain", CONFIDENCE)


def _polite_nouns(passage: Passage) -> Iterator[Edit]:
    """Turn ご予算 into 予算. A shorter word may not stand without its prefix: ご飯, お礼."""
    for index, word in enumerate(passage.words):
        noun, after = passage.lexeme(index + 1), passage.lexeme(index + 2)
        is_free = re.fullmatch(f"[{KANJI}]{{2,}}", noun.base) and not noun.base.startswith(WORDS["frozen_honorifics"])
        if word.lexeme.lemma == "御" and is_free and after.pos == "助詞" and after.lemma in "はがをのも":
            yield Edit(Span(word.start, word.end), "", "plain", CONFIDENCE)


def _contractions(passage: Passage) -> Iterator[Edit]:
    for word in passage.words:
        if word.lexeme.pos == "助動詞" and (pairs := _CONTRACTED.get(word.lexeme.lemma)):
            surface = passage.text[word.start : word.end]
            for short, full in zip(pairs[::2], pairs[1::2], strict=True):
                if surface.startswith(short) and not surface.endswith("ん"):
                    yield Edit(Span(word.start, word.end), full + surface.removeprefix(short), "plain", CONFIDENCE)
