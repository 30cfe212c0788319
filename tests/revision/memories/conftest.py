import io

import pytest

from revision.memories import catalog, imports, searches
from translation.formats.tmx.segments import plain_text


@pytest.fixture(autouse=True)
def _site(db, settings, tmp_path):
    """In place of the whole site's, since memories need no broker or engine."""
    settings.ORIKAESHI_HOME = tmp_path


def take_in(content, name="main", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return imports.import_tmx(io.BytesIO(data), "a.tmx", name, **options)


def targets(query, source="ja", target="en", names=("main",), threshold=100):
    searcher = searches.searcher(map(catalog.find_memory, names), source, target)
    return [plain_text(match.target.segment) for match in searcher.fuzzy(query, threshold)]
