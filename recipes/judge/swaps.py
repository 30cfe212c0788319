"""A swap changes a sentence's polarity, tense, mood, person or time, which replacing a content word never does."""

import random
import re

# Either side of each may take the other's place. In English, the spaces keep a swap to whole words.
_OPPOSITES = {
    "ja": """
        ます/ません|ました/ませんでした|ています/ていません|ております/ておりません|です。/ではありません。
        ある/ない|いる/いない|する/しない|した/しなかった|できる/できない|たい/たくない|てください/ないでください
        ます/ました|ましょう/ました|たいです/ました|かもしれ/に違い
        です。/ですか?|ます。/ますか?|ですね/ですか|ますよ/ますか
        てください/ます|てください/てもいいです|いたします/してください|いただけますか/あげましょうか
        なければなりません/なくてもいいです|必要があります/ことができます
        てくれ/てあげ|てもらい/てあげ|される/する|された/した|させ/し
        私/あなた|私/彼|彼女/彼|君/僕|弊社/御社
        今日/明日|昨日/明日|来週/先週|午前/午後|月曜/金曜|火曜/木曜|前/後
        から/まで|以上/以下|以上/未満|以内/以降|ので/のに|だけ/も
    """,
    "en": """
        _is_/_is_not_|_are_/_are_not_|_was_/_was_not_|_will_/_will_not_|_should_/_should_not_|_can_/_cannot_
        _do_/_don't_|_have_/_don't_have_|Please_/Don't_|_always_/_never_
        _is_/_was_|_will_/_did_|_must_/_may_
        I_/You_|He_/She_|We_/They_|_me/_you|_my_/_your_|_his_/_her_
        _today/_tomorrow|_next_/_last_|Monday/Friday|_before_/_after_
        _to_/_from_|_more_/_less_|_all_/_some_|_and_/_or_
    """,
}
SWAPS = {
    language: [
        swap.replace("_", " ").split("/")[::way] for swap in re.split(r"[|\s]+", text.strip()) for way in (1, -1)
    ]
    for language, text in _OPPOSITES.items()
}
SUBJECTS = ["私は", "私たちは", "あなたは", "彼は", "彼女は", "彼らは", "それは"]
_TOPIC = re.compile(".{0,7}[はも]")
_SUBJECT_AND_OBJECT = re.compile("が(.+?)([をに])")


def swapped(text: str, language: str, chance: random.Random) -> str:
    """Returns the text with one change of grammar or of a digit, or as it was if none applies."""
    if language == "ja":
        if chance.random() < 0.3 and not _TOPIC.match(text):
            return chance.choice(SUBJECTS) + text
        if chance.random() < 0.15 and _SUBJECT_AND_OBJECT.search(text):
            return _SUBJECT_AND_OBJECT.sub(r"\2\1が", text, count=1)
    digits = [match.start() for match in re.finditer(r"\d", text)]
    if digits and chance.random() < 0.5:
        at, replaced = chance.choice(digits), chance.random() < 0.75
        return text[:at] + chance.choice("123456789") + text[at + replaced :]
    if swaps := [swap for swap in SWAPS[language] if swap[0] in text]:
        old, new = chance.choice(swaps)
        return new.join(text.rsplit(old, 1))
    return text
