import numpy as np

from recipes.markup.libreoffice import paragraphs, translated
from recipes.markup.weights import fit, with_points

PAGES = {
    "en-US": '<p id="a">Press the <span class="emph">Save</span> button.</p><p id="b">This was never translated.</p>',
    "ja": '<p id="a">次に <span class="emph">保存</span> ボタンを押す。</p><p id="b">This was never translated.</p>',
}


def test_help_pages_give_pairs_whose_spaces_do_not_betray_the_tags(tmp_path):
    for language, body in PAGES.items():
        (tmp_path / language / "text").mkdir(parents=True)
        (tmp_path / language / "text" / "page.html").write_text(f"<html><body>{body}</body></html>", "utf-8")
    [pair] = translated(*(paragraphs(tmp_path, language) for language in PAGES))
    assert [side.xml for side in pair] == ["Press the <emph>Save</emph> button.", "次に<emph>保存</emph>ボタンを押す。"]
    assert [side.xml for side in next(with_points([pair]))] == ["Press the <x/> button.", "次に<x/>ボタンを押す。"]


def test_fitting_recovers_the_weights_that_made_the_choices():
    chance = np.random.default_rng(0)
    examples = []
    for good, noise in chance.normal(size=(800, 2, 6)):
        choice = np.argmax(2 * good + chance.gumbel(size=6))
        examples.append(({"good": good, "noise": noise}, np.arange(6) == choice))
    weights = fit(examples)
    assert abs(weights["good"] - 2) < 0.3 and abs(weights["noise"]) < 0.2
