from detection.measures.meaning.comparison import Comparison
from detection.pointing import source_span
from tests.translation.encoder.conftest import encoder
from translation.text.protected import Protector
from translation.text.spans import Span

__all__ = ["encoder"]

SOURCE, TRANSLATION = "私は昨日図書館で本を読んだ。", "I read a book at the library yesterday."


def pointed_at(words, returned, encoder, target="und", translation=TRANSLATION):
    texts = Comparison(SOURCE, translation, returned, target, Protector())
    start = translation.index(words)
    return source_span(texts, Span(start, start + len(words)), encoder).of(SOURCE)


def test_the_encoder_finds_the_words(encoder):
    assert [pointed_at(words, "", encoder) for words in ("library", "yesterday")] == ["図書館", "昨日"]


def test_without_it_the_word_table_or_the_words_that_came_back_do():
    assert pointed_at("at the library", "", None, "en") == "図書館"
    assert pointed_at("read a book", "本を読む", None).startswith("本")


def test_with_nothing_to_go_on_or_everything_chosen_it_is_the_whole_source():
    assert pointed_at("Bücherei", "書斎", None, translation="Gestern las ich in der Bücherei.") == SOURCE
    assert pointed_at(TRANSLATION[:-1], "本", None) == SOURCE
