"""Reading the Japanese WordNet and Bunrui Goihyou as (word, class) entries."""

import csv
import io
import re
from pathlib import Path
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from translation.errors import UserError
from translation.formats.plain import read_text

WORDNET_MEMBER = "omw-1.4/jpn/wn-data-jpn.tab"
# A line has a synset, `jpn:lemma` and a word.
_WORDNET_LEMMA = re.compile(r"^(\d{8}-[a-z])\tjpn:lemma\t([^+\r\n]+)", re.MULTILINE)  # drops the する of 開始+する
# A class such as 1.5010: the part of speech, then up to four digits, since a spreadsheet drops the last zeros.
_BUNRUI_CLASS = re.compile(r"([1-4])(?:[.,](\d{1,4}))?")
# A word and its reading, then eleven digits of which the first five are the class.
_KNP_LINE = re.compile(r"^(\S+/\S+) (\d{5})\d{6}", re.MULTILINE)
CLASS_COLUMN, HEADWORD_COLUMN = 7, 12


def read_wordnet(archive: Path) -> list[tuple[str, str]]:
    try:
        with ZipFile(archive) as files:
            table = files.read(WORDNET_MEMBER).decode()
    except (OSError, BadZipFile, KeyError) as error:
        raise UserError(f"{archive} is not the Open Multilingual Wordnet 1.4 archive: {error}") from error
    return [(lemma, f"wordnet:{synset}") for synset, lemma in _WORDNET_LEMMA.findall(table)]


def read_bunrui(data: bytes, name: str) -> list[tuple[str, str]]:
    """Read the words and classes of NINJAL's `bunruidb.txt`, or of KNP's list of it.

    The class is the fifth layer, as in the paper.
    """
    text = read_text(data, name)
    entries = [
        ("".join(part.partition("/")[0] for part in headword.split("+")), f"bunrui:{code}")
        for headword, code in _KNP_LINE.findall(text)
    ]
    for mark in ",\t;":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=mark):
            if len(row) > HEADWORD_COLUMN and (
                code := _BUNRUI_CLASS.fullmatch(normalize("NFKC", row[CLASS_COLUMN]).strip())
            ):
                headword = row[HEADWORD_COLUMN].strip()
                if any(map(str.isalnum, headword)):  # some records are only separators
                    # A spreadsheet saves 1.3100 as 1.31.
                    entries.append((headword, f"bunrui:{code[1]}{code[2] or '':0<4}"))
    if not entries:
        raise UserError(f"{name} is not Bunrui Goihyou: no row has a class in column 8 and a headword in column 13.")
    return entries
