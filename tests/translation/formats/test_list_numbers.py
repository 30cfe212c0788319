"""The numbers that readers see on the items of a list are those of the file."""

import pytest

from tests.translation.formats.office import docx, drawn, paragraph, pptx, shape
from tests.translation.formats.paragraphs import outline

LEVELS = "".join(
    f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="decimal"/></w:lvl>'
    for depth, start in enumerate([3, 1])
)
NUMBERING = (
    f'<w:abstractNum w:abstractNumId="0">{LEVELS}</w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def in_word(depth, key=1):
    return paragraph("猫", properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>')


def on_a_slide(depth, start=1):
    return drawn(f'<a:pPr lvl="{depth}"><a:buAutoNum type="arabicPeriod" startAt="{start}"/></a:pPr>', "猫")


WORD = [in_word(0), in_word(1), paragraph("犬"), in_word(0), in_word(1), in_word(0, key=2), in_word(0, key=2)]
SLIDE = [on_a_slide(0, 3), on_a_slide(1), drawn(), on_a_slide(0, 3), on_a_slide(1), drawn("犬"), on_a_slide(0)]
FILES = {
    "a.docx": (docx("".join(WORD), numbering=NUMBERING), [3, 1, None, 4, 1, 1, 2]),
    "a.pptx": (pptx(shape(*SLIDE)), [3, 1, 4, 1, None, 1]),
    "a.md": ("3. 猫\n   1. 猫\n3. 猫\n   - 犬\n\n犬\n\n1. 猫\n", [3, 1, 4, None, None, 1]),
    "a.html": ('<ol start="3"><li>猫<ul><li>犬</ul><li>猫<li value="9">猫<li value="x">猫</ol>', [3, None, 4, 9, 10]),
}


@pytest.mark.parametrize("name", FILES)
def test_items_are_counted_as_the_files_own_program_counts_them(name):
    content, numbers = FILES[name]
    assert [block.role.number for block in outline(content, name)] == numbers
