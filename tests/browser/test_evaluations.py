import pytest
from playwright.sync_api import expect

TABLE = "source,reference\nPress <b>OK</b>.,Appuyez sur <b>OK</b>.\nClose it.,Fermez-le.\n"


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.mark.slow
def test_files_are_scored_and_a_faulty_segment_is_found(page):
    page.goto("/evaluations/")
    page.get_by_label("Test set").set_input_files(file("set.csv", TABLE))
    page.get_by_label("Language of the references").fill("fr")
    outputs = [file("good.txt", "Appuyez sur <b>OK</b>.\nFermez.\n"), file("bad.txt", "Pressez <b>OK.\nFermez.\n")]
    page.get_by_label("Files of translations").set_input_files(outputs)
    page.get_by_role("button", name="Evaluate").click()
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("link", name="Download for Excel").click(timeout=90_000)
    assert download.value.suggested_filename == "set.csv.scores.xlsx"
    page.get_by_role("link", name="1 (100.0%)").click()
    expect(page.get_by_text("Pressez <b>OK.")).to_be_visible()
