import numpy as np
import pytest

from translation.encoder import Encoder
from translation.encoder.conversion import convert
from translation.errors import UserError
from translation.text.spans import Span


def test_a_sentence_is_nearest_to_its_translation(encoder):
    japanese = encoder.sentence_vectors(["彼は魚を釣りに行った。", "会議は月曜です。"])
    english = encoder.sentence_vectors(["He went fishing.", "The meeting is on Monday."])
    assert japanese.dtype == np.float32
    assert np.linalg.norm(japanese, axis=1) == pytest.approx([1, 1], abs=1e-5)
    assert japanese @ english.T == pytest.approx(np.eye(2), abs=0.1)


def test_a_word_is_nearest_to_its_translation(encoder):
    japanese, english = encoder.encode(["𠮷田さんの犬は水を飲む。", "Yoshida's dog drinks water."])
    similarity = (
        japanese.of([Span(5, 6), Span(7, 8), Span(9, 11)]) @ english.of([Span(10, 13), Span(14, 20), Span(21, 26)]).T
    )
    assert list(similarity.argmax(1)) == [0, 2, 1]


def test_a_vector_does_not_depend_on_the_rest_of_the_batch(encoder):
    alone = encoder.sentence_vectors(["はい"])
    assert encoder.sentence_vectors(["来週の会議までに資料を送ってください。", "はい", "いえ"])[1] == pytest.approx(
        alone[0], abs=1e-5
    )


def test_the_end_of_a_long_text_is_read(encoder):
    text = "今日は晴れです。" * 150 + "猫"
    ours, theirs = encoder.encode([text, "cat, table"])
    [[cat, table]] = ours.of([Span(len(text) - 1, len(text))]) @ theirs.of([Span(0, 3), Span(5, 10)]).T
    assert cat > table


def test_nothing_to_encode(encoder):
    assert encoder.sentence_vectors([]).shape == (0, 384)
    assert not encoder.encode([""])[0].of([Span(0, 0)]).any()


def test_a_folder_without_the_model_is_the_users_mistake(tmp_path):
    with pytest.raises(UserError, match="does not hold the meaning model"):
        convert(tmp_path, tmp_path / "runtime")
    assert not (tmp_path / "runtime").exists()
    with pytest.raises(UserError, match="cannot be loaded"):
        Encoder(tmp_path)
