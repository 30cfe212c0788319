import pytest

from translation.engines.folders import fingerprint_of

FILES = ["model.bin", "config.json", "src.spm.model", "target_vocabulary.json"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ja-en").mkdir()
    for name in FILES:
        (tmp_path / "ja-en" / name).write_bytes(bytes(200_000))
    return tmp_path


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_keeps_its_size_and_its_end_still_changes_the_fingerprint(folder, name):
    before = fingerprint_of(folder)
    (folder / "retrained").write_bytes(b"1" + bytes(199_999))
    (folder / "retrained").replace(folder / "ja-en" / name)
    assert fingerprint_of(folder) != before


def test_a_model_card_and_a_fresh_copy_leave_the_fingerprint_alone(folder):
    before = fingerprint_of(folder)
    (folder / "ja-en/README.md").write_text("A card.")
    (folder / "ja-en/model.bin").write_bytes(bytes(200_000))
    assert fingerprint_of(folder) == before
