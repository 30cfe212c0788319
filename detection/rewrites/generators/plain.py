"""Shorter honorifics, everyday words for officialese, and the contractions of speech written out."""

from collections.abc import Iterator

from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.generators.rules import END, Rule, apply_rules, is_noun, is_pause, is_predicate
from detection.rewrites.original import Original
from detection.rewrites.phrasebook import phrasebook
from detection.rewrites.word_lists import WORDS
from translation.text.jmdict import JMdict
from translation.text.spans import Span
from translation.text.words import Lexeme

CONFIDENCE = 0.85
_CONTRACTED = {"てる": ("て", "てい", "で", "でい"), "とく": ("と", "てお", "ど", "でお")}
_CONTRACTED["ちゃう"] = ("ちゃ", "てしま", "じゃ", "でしま")


def _is_te(lexeme: Lexeme) -> bool:
    return lexeme.lemma == "て"


def _is_verb(lexeme: Lexeme) -> bool:
    return lexeme.pos == "動詞"


def _is_final(lexeme: Lexeme) -> bool:
    return lexeme.form.startswith(("終止形", "連体形"))


_RULES = [
    Rule("(?<=ます)でしょう(?=か)", ""),
    Rule("でしょう(?=か)", "です", lambda word: not is_predicate(word) or word.pos == "形容詞"),
    Rule("(?<=ください)ませ", ""),
    Rule("させて(?:いただ|頂)き(?=ま)", "いたし", is_noun),
    Rule(
        "(?:いただけ|頂け)(?:ると|れば|ますと|ましたら)(?:幸い|幸甚|助かり)(?:です|に存じます|ます)", "いただけますか"
    ),
    Rule("(?:いただ|頂)いても?(?:いい|良い|よろしい|宜しい)(?:です|でしょう)か", "いただけますか", _is_te),
    Rule("もらっても?(?:いい|良い)(?:です|でしょう)か", "もらえますか", _is_te),
    Rule("もらっても?(?:いい|良い)(?=かな|[？?])", "もらえる", _is_te),
    Rule("(もらえ|いただけ|くれ)ませんか", r"\1ますか", _is_te),
    Rule("(?:いい|良い)(?=ですか|かな|[？?])", "もいい", _is_te),
    Rule("もらいたい", "ほしい", _is_te),
    Rule("かと(?=思|存じ)", "と", lambda word: word.pos in ("動詞", "形容詞")),
    Rule("から(?=[、，])", "ので", lambda word: _is_final(word) and word.lemma != "だ"),
    Rule("だから(?=[、，])", "なので", lambda word: word.subpos in ("普通名詞", "一般") and not is_predicate(word)),
    Rule("(?:ないと|なくては|なくちゃ|なきゃ)(?:いけ|なら)(?=な[いくか])", "なければなら", _is_verb),
    Rule("(?:ないと|なくては|なくちゃ|なきゃ)(?:いけ|なり)(?=ませ)", "なければなり", _is_verb),
    Rule("んじゃない(?=[？?])", "のではない", _is_final),
    Rule("んじゃ(?=ないか|ないでしょう|ないですか|ありませんか)", "のでは", _is_final),
    Rule("ん(?=です|でしょう)", "の", _is_final),
    Rule("の(?=です[がけ])", "ん", _is_final),
    Rule("ので(?=[、，])", "から", lambda word: _is_final(word) and word.lemma != "だ"),
    Rule("けど(?=[、，]|$|[。？])", "けれど", _is_final),
    Rule("が(?=[、，])", "けれども", lambda word: word.lemma in ("です", "ます")),
    Rule("ではありません", "ではないです"),
    Rule("(?<!では)(?<!じゃ)ないです(?=[。かねよがけし]|$)", "ありません", lambda word: word.pos == "助詞"),
    Rule("かもしれないです", "かもしれません"),
    Rule("ありませんか", "ないですか", lambda word: word.lemma in ("は", "が")),
    Rule(f"(?<=[すたいるだ])よね{END}", "ね"),
    Rule("に(?=[行来]|向か|戻)", "へ", lambda word: word.subpos == "固有名詞" or word.lemma in WORDS["places"]),
    Rule("くれ(?=ますか|ませんか|る[？?]|るかな|ない[？?])", "もらえ", _is_te),
    Rule("もらえ(?=ますか|ませんか|る[？?]|るかな|ない[？?])", "くれ", _is_te),
    Rule("(?:いただけ|頂け)ますか", "いただけませんか", _is_te),
    Rule("(?:でき|出来)(?=ます|る|ません|ない)", "することができ", lambda word: word.detail == "サ変可能"),
    Rule("と思(?:います|っています)(?=[。よね]|$)", "と考えています", is_predicate),
    Rule("かもしれません", "可能性があります", lambda word: word.pos == "動詞"),
    Rule("かもしれない", "可能性がある", lambda word: word.pos == "動詞"),
    Rule("なら(?=[、，]|[^なずばで])", "であれば", is_noun),
    Rule("だったら", "なら", is_noun),
    Rule("であれば", "なら", is_noun),
    Rule("時(?=[、はにの])", "とき", lambda word: _is_final(word) or word.lemma == "の"),
    Rule("方(?=が(?:いい|良|よ))", "ほう", _is_final),
    Rule("の(?=[がは](?:大切|大事|重要|必要|好き|難し|優先|目的|一番))", "こと", _is_verb),
    Rule("とか(?=[^、。？はをがのもにで言い])", "など", is_noun),
    Rule("(?<=[たる])から(?=[^、。ねよでだなさはの])", "ので、"),
    Rule("かな(?=[？?])", "だろうか", lambda word: word.pos == "形容詞" or word.lemma == "の"),
    Rule("ですか(?=[。？?]|$)", "でしょうか", lambda word: is_noun(word) or word.pos in ("形容詞", "形状詞")),
    Rule("(?<=です)よね(?=[？?])", "ね"),
    Rule("(?<=[すただ])ね(?=[？?])", "よね"),
    Rule("[、，]", "は", lambda word: word.lemma in ("私", "僕", "俺")),
    Rule("では(?=、)", "それでは", is_pause),
    Rule("それでは(?=、)", "では", is_pause),
    Rule("ですが(?=、)", "しかし", is_pause),
    Rule("ただ(?=、)", "ただし", is_pause),
    Rule("ええ(?=、)", "はい", is_pause),
    Rule("だけど(?=、)", "でも", is_pause),
    Rule("あと(?=、)", "それから", is_pause),
    Rule("なので(?=、)", "ですから", is_pause),
    Rule("(?<=た)っけ(?=[？?])", "かな"),
    Rule(f"でしょ(?=[？?])|でしょ{END}", "でしょう"),
    Rule(f"だろ(?=[？?])|だろ{END}", "だろう"),
    Rule("かしら(?=[？?。]|$)", "かな"),
    Rule("かね(?=[？?])", "かな", lambda word: word.lemma not in ("です", "ます")),
    Rule("じゃ(?=な[かく]|ない[^。？?かの]|ありま)", "では", lambda word: is_noun(word) or word.pos == "形状詞"),
    Rule("じゃあ?(?:、|(?![。！ねまな]))", "では、", is_pause),
    Rule("って(?:いう|ゆう)", "という", lambda word: not word.form.startswith("連用形")),
    Rule("って(?=こと|事|意味|感じ|話)", "という", lambda word: not word.form.startswith("連用形")),
    Rule("って(?=言|思|聞|書)", "と", lambda word: not word.form.startswith("連用形")),
    Rule(
        "って(?!言|思|聞|書|い[うっいわ]|ゆう|こと|事|わけ|訳|やつ|人|意味|感じ|話|ま[すせし]|[。！？?、のねばさそ]|$)",
        "は",
        is_noun,
    ),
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
    Rule("大変(?=ありがと|申し訳|失礼|助か|嬉し)", "本当に"),
    Rule(f"である{END}", "だ", lambda word: is_noun(word) or word.pos == "形状詞"),
    Rule(f"であった{END}", "だった", lambda word: is_noun(word) or word.pos == "形状詞"),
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


def plain_wording(original: Original, jmdict: JMdict) -> list[Edit]:
    edits = [
        *apply_rules(original, _RULES, "plain", CONFIDENCE),
        *phrasebook("registers", "plain", CONFIDENCE).edits(original, jmdict),
        *_contractions(original),
    ]
    return each_and_all(original.text, edits)


def _contractions(original: Original) -> Iterator[Edit]:
    for word in original.words:
        if word.lexeme.pos == "助動詞" and (pairs := _CONTRACTED.get(word.lexeme.lemma)):
            surface = original.text[word.start : word.end]
            for short, full in zip(pairs[::2], pairs[1::2], strict=True):
                if surface.startswith(short) and not surface.endswith("ん"):
                    yield Edit(Span(word.start, word.end), full + surface.removeprefix(short), "plain", CONFIDENCE)
