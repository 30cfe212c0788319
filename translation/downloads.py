"""Getting models and dictionaries, from their homes or from a folder of the same files."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from translation.errors import UserError

CONNECT_SECONDS = 4


def fetch_repository(repository: str, folder: Path, required: Sequence[str], optional: Sequence[str] = ()) -> None:
    """Files of `owner/name` or `owner/name@revision` on Hugging Face. Those already whole are not fetched again."""
    import huggingface_hub as hub
    from huggingface_hub.errors import EntryNotFoundError

    name, _, revision = repository.partition("@")
    with _explained(name):
        for file in [*required, *optional]:
            try:
                # The download itself retries for minutes; this fails at once.
                address = hub.hf_hub_url(name, file, revision=revision or None)
                hub.get_hf_file_metadata(address, timeout=CONNECT_SECONDS)
            except EntryNotFoundError:
                if file in required:
                    raise
            else:
                hub.hf_hub_download(name, file, revision=revision or None, local_dir=folder)


def fetch_file(url: str, path: Path) -> None:
    import httpx
    from tqdm import tqdm

    timeout = httpx.Timeout(30, connect=CONNECT_SECONDS)
    with _explained(url), httpx.stream("GET", url, timeout=timeout, follow_redirects=True) as reply:
        reply.raise_for_status()
        size = int(reply.headers.get("Content-Length", 0))
        with path.open("wb") as file, tqdm.wrapattr(file, "write", total=size, desc=path.name) as counted:
            for chunk in reply.iter_bytes():
                counted.write(chunk)


def copy_files(source: Path, folder: Path, required: Sequence[str], optional: Sequence[str] = ()) -> None:
    if missing := [file for file in required if not (source / file).is_file()]:
        raise UserError(f"{source} has no {missing[0]}.")
    folder.mkdir(parents=True, exist_ok=True)
    for file in [*required, *optional]:
        if (source / file).is_file():
            shutil.copyfile(source / file, folder / file)


def publish(draft: Path, folder: Path) -> None:
    """Put a finished folder in place, so that nobody loads half of one."""
    old = folder.with_suffix(".old")
    shutil.rmtree(old, ignore_errors=True)
    if folder.exists():
        folder.rename(old)
    draft.rename(folder)
    shutil.rmtree(old, ignore_errors=True)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each HTTP library has a family of its own
        reason = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise UserError(f"Could not download {what}: {reason}") from error
