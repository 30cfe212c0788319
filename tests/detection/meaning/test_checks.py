import pytest

from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison
from translation.text.protected import Protector


def findings(text, translation, back="", target="en"):
    found = named_findings(Comparison(text, translation, back, target, Protector()))
    return [(code, word, span.of(text)) for code, word, span in found]


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("椅子を１５脚ください。", "Please give me 50 chairs.", ("number", "１５", "１５")),
        ("予算は3億円です。", "The budget is 3 million yen.", ("number", "3億", "3億")),
        ("二十五人が来ました。", "Twenty people came.", ("number", "二十五", "二十五")),
        ("箱を送ります。", "I will send 12 boxes.", ("number", "12", "箱")),
        ("締切は4月です。", "The deadline is in August.", ("date", "4月", "4月")),
        ("火曜日に会いましょう。", "Let's meet on Thursday.", ("date", "火曜日", "火曜日")),
        ("来週出発します。", "I left last week.", ("date", "来週", "来週")),
        ("田中さんが来ました。", "Mr. Suzuki came.", ("name", "田中", "田中")),
        ("大阪で働いています。", "I work in Kyoto.", ("name", "大阪", "大阪")),
        ("ABC-123を直しました。", "I fixed ABC-132.", ("name", "ABC-123", "直し")),
        ("私は会議に出席しません。", "I will attend the meeting.", ("negation_lost", "出席しません", "出席しません")),
        ("この箱は重いです。", "This box is not heavy.", ("negation_gained", "not", "重い")),
        ("昨日帰りました。", "He returned yesterday.", ("invented_subject", "He", "帰り")),
        ("明日確認いたします。", "You will check tomorrow.", ("invented_subject", "You", "確認")),
        ("資料を送ってください。", "I will send the materials.", ("invented_subject", "I", "送っ")),
        ("手伝ってくれたよね。", "I helped, didn't I?", ("invented_subject", "I", "手伝ってくれた")),
        (
            "お借りした本は机にあります。",
            "The book you borrowed is on the desk.",
            ("invented_subject", "you", "お借りし"),
        ),
        ("先生が生徒を招待しました。", "The pupil invited the teacher.", ("role", "先生が生徒", "先生が生徒")),
        ("先生が生徒を招待しました。", "The teacher was invited by a pupil.", ("role", "先生が生徒", "先生が生徒")),
        ("3人以上で予約できます。", "You can book for up to 3 people.", ("opposite", "3人以上", "3人以上")),
        ("食事の後に飲みます。", "I take it before meals.", ("opposite", "後に", "後に")),
        ("売上が減少しました。", "Sales increased.", ("opposite", "減少", "減少")),
        ("雨が降るかもしれません。", "It will rain.", ("modality", "降るかもしれません", "降るかもしれません")),
        ("予約する必要があります。", "You may book.", ("modality", "必要があり", "必要があり")),
        ("鍵を返してください。", "The key has been returned.", ("modality", "返してください", "返してください")),
        ("荷物を送りました。", "I will send the parcel.", ("modality", "送りました", "送りました")),
        (
            "０９０－１２３４－５６７８に電話します。",
            "I'll call 90-1234.",
            ("name", "０９０－１２３４－５６７８", "電話"),
        ),
        ("稟議を出します。", "I will submit the 稟議.", ("untranslated", "稟議", "稟議")),
        ("横浜出身です。", "I am from Yokohama. I am from Yokohama.", ("repetition", "I am from Yokohama", "横浜")),
        ("猫の手も借りたい。", "I want to borrow a cat's hand.", ("drift", "猫の手も借り", "猫の手も借り")),
        ("彼は手のひらをかえした。", "He was deprived of his hand.", ("drift", "手のひらをかえし", "手のひらをかえし")),
    ],
)
def test_a_fault_is_named_and_placed(text, translation, expected):
    assert expected in findings(text, translation)


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("予算は1億5000万円です。", "The budget is 150 million yen."),
        ("二十五人が来ました。", "Twenty-five people came."),
        ("15時半に始めます。", "We start at 3:30 p.m."),
        ("令和2年4月1日に開きます。", "It opens on April 1, 2020."),
        ("3割引きです。", "It is 30% off."),
        ("30分待ちました。", "I waited half an hour."),
        ("1人で一緒に千葉へ行く。", "I'll go along to Chiba by myself."),
        ("価格は4,320円です。", "The price is 4320 yen."),
        ("明後日の朝に着きます。", "It arrives the morning of the day after tomorrow."),
        ("佐藤さんと大野さんが来ます。", "Ms. Satoh and Mr. Ōno are coming."),
        ("スミスさんに聞きます。", "I'll ask Mr. Smith."),
        ("山本さんはどう思いますか。", "What do you think?"),
        ("部長は帰りました。", "She has gone home."),
        ("行かなければなりません。", "I have to go."),
        ("一緒に食べませんか。", "Shall we eat together?"),
        ("雨が降るかもしれない。", "It may rain."),
        ("千円しかありません。", "I have a thousand yen."),
        ("それは必要ありません。", "That is unnecessary."),
        ("料理が苦手です。", "I'm not good at cooking."),
        ("今日は暑いですね。", "It's hot today, isn't it?"),
        ("先生が生徒を招待しました。", "The pupil was invited by the teacher."),
        ("3人以下で予約できます。", "You can book for no more than 3 people."),
        ("報告は戻ってからでいいよ。", "The report can wait until you're back."),
        ("分かりました。", "OK, I will."),
        ("米国と九龍に行きます。", "I'm going to the United States and Kowloon."),
        ("今は手が離せない。", "I'm busy now."),
        ("彼は手のひらをかえした。", "He completely changed his attitude."),
    ],
)
def test_another_way_to_say_it_is_no_fault(text, translation):
    assert findings(text, translation) == []


@pytest.mark.parametrize(
    ("text", "translation", "back", "codes"),
    [
        ("箱は3個です。", "Il y a trois boîtes.", "箱は三個あります。", []),
        ("箱は3個です。", "Il y a cinq boîtes.", "箱は五個あります。", ["number"]),
        ("火曜に来ます。", "Je viens jeudi.", "木曜に来ます。", ["date"]),
        ("肉は食べません。", "Je mange de la viande.", "肉を食べます。", ["negation_lost"]),
        ("肉を食べます。", "Je ne mange pas de viande.", "肉は食べません。", ["negation_gained"]),
        ("昨日帰りました。", "Elle est rentrée hier.", "彼女は昨日帰りました。", ["invented_subject"]),
    ],
)
def test_another_language_is_read_through_its_back_translation(text, translation, back, codes):
    assert [code for code, _, _ in findings(text, translation, back, "fr")] == codes


def test_kanji_are_at_home_in_chinese():
    assert findings("会議は明日です。", "会议是明天。", "会議は明日です。", "zh-Hans") == []
