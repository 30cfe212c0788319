"""What `install` can get, and where each thing goes in the data folder."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from detection.lexicon import english
from detection.lexicon.classes import BUNRUI_INDEX, WORDNET_INDEX
from detection.lexicon.dictionary import import_dictionary, write_dictionary
from detection.lexicon.importers import read_bunrui, read_wordnet
from detection.lexicon.index import write_index
from revision.checks import resources
from revision.commands import read_input
from revision.engines import catalog
from revision.engines.encoders import encoder_folder, encoder_source_folder
from translation import downloads
from translation.encoder import files as encoder_files
from translation.engines.installation import QUICKMT, install_from_folder, install_from_hub
from translation.errors import UserError

WORDNET_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/omw-1.4.zip"
WORDNET_ARCHIVE = "omw-1.4.zip"


def missing() -> list[str]:
    """List what checking a message would use, but is not there."""
    needs_engine = catalog.find().is_small and not settings.ORIKAESHI_ENGINE
    needs_english = not resources.language("en").has_parser or "english" in resources.missing_signals("en")
    return resources.missing_signals() + ["english"] * needs_english + ["engine"] * needs_engine


def install_engine(source: Path | None, repositories: Mapping[str, str]) -> str:
    folder = catalog.installed_folder()
    trial = install_from_folder(source, folder) if source else install_from_hub(repositories or QUICKMT, folder)
    return f"The engine is installed, and works: {' → '.join(trial)}"


def install_encoder(source: Path | None) -> str:
    from translation.encoder.conversion import convert  # loads CTranslate2, which `serve` must not

    folder = encoder_source_folder()
    draft = folder.with_suffix(".download")
    if source:
        downloads.copy_files(source, draft, encoder_files.SOURCE_FILES)
    else:
        downloads.fetch_repository(encoder_files.REPOSITORY, draft, encoder_files.SOURCE_FILES)
    convert(draft, draft / encoder_folder().name)
    downloads.publish(draft, folder)
    return "The multilingual encoder is installed."


def install_wordnet(source: Path | None) -> str:
    with TemporaryDirectory() as scratch:
        if source is None:
            source = Path(scratch)
            downloads.fetch_file(WORDNET_URL, source / WORDNET_ARCHIVE)
        archive = source / WORDNET_ARCHIVE if source.is_dir() else source
        entries = read_wordnet(archive)
        write_dictionary(settings.ORIKAESHI_LEXICON, archive)
    count = write_index(settings.ORIKAESHI_LEXICON / WORDNET_INDEX, entries)
    return f"The Japanese WordNet is installed: {count:,} words."


def install_english(source: Path | None) -> str:
    english.install_english(settings.ORIKAESHI_LEXICON, source)
    return "English is installed."


def install_bunrui(source: Path | None) -> str:
    if source is None:
        raise UserError(
            "Bunrui Goihyou is for non-commercial use, so bring your own: install bunrui --from bunruidb.txt"
        )
    entries = read_bunrui(*read_input(str(source / "bunruidb.txt" if source.is_dir() else source)))
    return f"Bunrui Goihyou is installed: {write_index(settings.ORIKAESHI_LEXICON / BUNRUI_INDEX, entries):,} words."


def install_dictionary(source: Path | None) -> str:
    if source is None:
        raise UserError("Name a table with the columns entry and definition: install dictionary --from FILE")
    count = import_dictionary(settings.ORIKAESHI_LEXICON, *read_input(str(source)))
    return f"Your dictionary is installed: {count:,} entries."
