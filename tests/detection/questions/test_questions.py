import random

import pytest

from detection.languages import Language
from detection.questions.conjugation import spellings
from detection.questions.expressions import entries
from detection.questions.finder import questions_in
from detection.questions.patterns import pattern
from detection.syntax.japanese import parse
from translation.text.protected import Protector

# The sentence, the kind and the words that are marked, and the sentence under each reading.
OPEN = [
    (
        "お茶のおかわりは結構です。",
        "yes_or_no",
        "結構です",
        ["お茶のおかわりはお願いします。", "お茶のおかわりは必要ありません。"],
    ),
    ("コーヒーはいいよ。", "yes_or_no", "いいよ", ["コーヒーはお願い。", "コーヒーはいらない。"]),
    (
        "ご提案は前向きに検討いたします。",
        "soft_refusal",
        "前向きに検討いたします",
        [
            "ご提案は前向きに検討し、必ず結果をお伝えいたします。",
            "ご提案は前向きに検討はいたしますが、お受けできない見込みです。",
        ],
    ),
    (
        "店は20日まで休業します。",
        "boundary",
        "20日まで",
        ["店は20日まで（20日を含む）休業します。", "店は20日の前日まで休業します。"],
    ),
    (
        "近日中にお送りします。",
        "vague_time",
        "近日中に",
        ["数日のうちにお送りします。", "数週間のうちにお送りします。"],
    ),
    (
        "全員が賛成していません。",
        "negation_scope",
        "全員が",
        ["一人も賛成していません。", "一部の人が賛成していません。"],
    ),
    (
        "弟は兄のように速くない。",
        "negation_scope",
        "のように",
        ["弟は兄と同じで、速くない。", "弟は兄と違って、速くない。"],
    ),
    (
        "社長は明日来られますか。",
        "rareru",
        "来られます",
        ["社長は明日いらっしゃいますか。", "社長は明日来ることができますか。"],
    ),
    (
        "部長が質問されました。",
        "rareru",
        "質問されました",
        ["部長が質問なさいました。", "部長がほかの人から質問されました。"],
    ),
    (
        "古い机と椅子を運びます。",
        "modifier_scope",
        "古い机と椅子",
        ["椅子と、古い机を運びます。", "古い机と古い椅子を運びます。"],
    ),
    (
        "大きな工場の倉庫が燃えた。",
        "modifier_scope",
        "大きな工場の倉庫",
        ["「大きな工場」の倉庫が燃えた。", "工場の大きな倉庫が燃えた。"],
    ),
    (
        "課長に聞いたら、書類を出す必要があるそうです。",
        "who",
        "出す",
        ["課長に聞いたら、課長が書類を出す必要があるそうです。", "課長に聞いたら、私が書類を出す必要があるそうです。"],
    ),
    (
        "佐藤さんの評価を読みました。",
        "who",
        "佐藤さんの評価",
        ["佐藤さんによる評価を読みました。", "佐藤さんに対する評価を読みました。"],
    ),
    (
        "議論が煮詰まりました。",
        "word_sense",
        "煮詰まりました",
        ["議論が結論に近づきました。", "議論が行き詰まりました。"],
    ),
    (
        "その機材は処分いたします。",
        "word_sense",
        "処分いたします",
        ["その機材は廃棄いたします。", "その機材は売却いたします。"],
    ),
    ("結果は微妙かも。", "word_sense", "微妙", ["結果はいまひとつかも。", "結果は判断しにくいかも。"]),
    ("担当の森がご連絡します。", "name", "森", ["担当の森という者がご連絡します。", "担当の森林がご連絡します。"]),
    (
        "見積書と契約書が届いたので、それを送ります。",
        "reference",
        "それ",
        ["見積書と契約書が届いたので、見積書を送ります。", "見積書と契約書が届いたので、契約書を送ります。"],
    ),
]
CLEAR = [
    "結構な量の在庫があります。",
    "駅まで歩きます。",
    "鉛筆でも結構です。",
    "20日の17時までに提出してください。",
    "全員が賛成しました。",
    "以下のように変更しないでください。",
    "犬に手をかまれました。",
    "原因は電源だと考えられます。",
    "新しい制度の導入を決めました。",
    "森さんがご連絡します。",
    "森の中を散歩しました。",
    "先方は「検討します」と言いました。",
    "https://example.com/後ほど を開きます。",
]
ENGLISH = [
    ("Let's meet next Friday.", ["Let's meet Friday of this week.", "Let's meet Friday of next week."]),
    ("By Friday, send it.", ["By the end of Friday, send it.", "Before Friday, send it."]),
    ("We meet biweekly.", ["We meet every two weeks.", "We meet twice a week."]),
    ("It is a biweekly call.", ["It is a fortnightly call.", "It is a twice-weekly call."]),
    ("It ships 03/04/27.", ["It ships March 4, 2027.", "It ships April 3, 2027."]),
    ("We agreed to table the motion.", ["We agreed to postpone the motion.", "We agreed to bring up the motion."]),
    ("Put the table in the hall.", []),
    ("Add 3/4 of a cup on 05/05.", []),
    ("Send it by Friday at 5 pm.", []),
]


def asked(*texts):
    return [questions_in(tree, "ja") for tree in parse(texts, Protector())]


@pytest.mark.parametrize(("text", "kind", "words", "rewritten"), OPEN)
def test_an_open_choice_is_asked_about_and_each_reading_settles_it(text, kind, words, rewritten):
    [[question]] = asked(text)
    assert (question["kind"], text[question["start"] : question["end"]]) == (kind, words)
    assert [reading["text"] for reading in question["readings"]] == rewritten
    assert asked(*rewritten) == [[], []]


@pytest.mark.parametrize("text", CLEAR)
def test_the_same_words_are_left_alone_where_they_are_clear(text):
    assert asked(text) == [[]]


@pytest.mark.parametrize(("text", "rewritten"), ENGLISH)
def test_english_has_questions_even_without_its_parser(text, rewritten):
    first, *others = (questions_in(tree, "en-GB") for tree in Language("en").parse([text, *rewritten], Protector()))
    assert [reading["text"] for question in first for reading in question["readings"]] == rewritten
    assert not any(others)


def test_other_languages_have_none():
    assert questions_in(Language("fr").parse(["Envoyez-le ASAP."], Protector())[0], "fr") == []


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_entry_of_the_lexicon_can_be_used(language):
    for entry in entries(language):
        for condition in ("before", "unless_follows", "sentence", "unless", "head", "unless_head", "dependents"):
            pattern(getattr(entry, condition))
        fields = dict.fromkeys(["all", "before", "word", "after", "do", *pattern(entry.after).groupindex], "")
        wordings = [reading.format_map(fields).split(" = ") for reading in entry.readings]
        assert len(wordings) > 1, entry
        assert len(entry.labels) == len(wordings) or all(len(parts) > 1 for parts in wordings), entry
        if entry.inflects:
            assert all(spellings(word) for word in [entry.word, *(parts[0] for parts in wordings)]), entry


def test_any_mixture_of_words_gives_well_formed_questions():
    pieces = [entry.word for entry in entries("ja")[::7]]
    pieces += [
        "田中さん",
        "は",
        "の",
        "と",
        "に",
        "を",
        "られない",
        "、",
        "。",
        "「",
        "」",
        " ",
        "😀",
        "ｹｯｺｳ",
        "15日",
    ] * 9
    chance = random.Random(1)
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) + chance.choice(OPEN)[0] for _ in range(150)]
    found = asked(*texts)
    assert sum(map(bool, found)) > 50
    for text, questions in zip(texts, found, strict=True):
        edges = [edge for question in questions for edge in (question["start"], question["end"])]
        assert edges == sorted(edges)
        for question in questions:
            assert all(question["question"].values())
            for reading in question["readings"]:
                assert (
                    text
                    != reading["text"]
                    == text[: reading["start"]] + reading["replacement"] + text[reading["end"] :]
                )
