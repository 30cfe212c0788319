"""What a Japanese sentence does: it may thank, apologise, ask for something, or be a set phrase such as a greeting.

The glossary gives what a translator may say for these, as thanks for よろしくお願いします. A writer did not say that.
"""

import re

_ACTS = {
    "thanks": "ありがと|あざ[すっ]|あざま|有り?難う|感謝|[お御]礼|痛み入",
    "apology": "す[みい]ませ|済みませ|さーせん|ごめん|御免|申し?訳(?!なく[感思])|詫び|面目[なあ]"
    "|弁解の余地|恐れ入|恐縮|お手数|ご足労をおかけ|失礼(?:です|ながら)"
    "|不躾|僭越|勝手(?:ながら|を申し)|心苦し|お言葉ですが",
    "request": "ください|下さい|願[いえ]|おねがい|[てで](?:ほし|欲し)|なさい|(?:気遣|構)いなく"
    "|(?:いただ|頂|もら|貰)[けえ](?:ま[すせ]|ない|る[か？?とで]|れば|たら)",
}
# Each stands for itself alone, in any spelling or degree of politeness.
_SET_PHRASES = [
    "(?:よろ|宜)しく(?=お|[。！!、ね]|です|$)",
    "お世話(?:にな|様|さま)",
    "お(?:疲|つか)れ",
    "[ご御]苦労",
    "(?<!に)お邪魔",
    "失礼(?:いた|致)?しま",
    "(?:恐れ入ります|恐縮です)(?!が|け)",  # alone, it may be thanks or an apology
    "ご無沙汰|久しぶり|久々",
    "おはよ|お早う",
    "こんにち[はわ]",
    "こんばん[はわ]",
    "おめでと",
    "ごちそうさま|ご馳走",
    "愁傷|お悔やみ",
]
_PATTERNS = [re.compile(pattern) for pattern in (*_ACTS.values(), *_SET_PHRASES)]


def keeps_speech_acts(old: str, new: str) -> bool:
    """Tell whether a rewrite thanks, apologises and asks only where the sentence did, and keeps its set phrases."""
    return all(bool(pattern.search(old)) == bool(pattern.search(new)) for pattern in _PATTERNS)
