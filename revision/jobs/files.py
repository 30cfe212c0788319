"""Putting an uploaded file into the database, and taking it out again."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from django.db import transaction

from revision.jobs.models import JobWithFile, StoredFile, StoredPart

PART_BYTES = 500_000


@contextmanager
def storing(file: IO[bytes]) -> Iterator[StoredFile]:
    """Stores the file in a transaction, in which the caller saves the job that it belongs to."""
    with TemporaryFile() as packed:
        # Text shrinks several times over, and so does the time for which it holds the write lock.
        file.seek(0)
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1) as packer:
            copyfileobj(file, packer)
        packed.seek(0)
        with transaction.atomic():
            stored = StoredFile.objects.create()
            for data in iter(partial(packed.read, PART_BYTES), b""):
                stored.parts.create(data=data)
            yield stored


@contextmanager
def opened(job: JobWithFile) -> Iterator[IO[bytes]]:
    """Open a temporary copy of the job's file."""
    parts = StoredPart.objects.filter(file=job.file_id)
    with TemporaryFile() as packed, TemporaryFile() as file:
        for part_id in list(parts.values_list("pk", flat=True)):
            packed.write(parts.get(pk=part_id).data)
        packed.seek(0)
        copyfileobj(gzip.GzipFile(fileobj=packed, mode="rb"), file)
        file.seek(0)
        yield file


def erase(instance: JobWithFile, **signal: object) -> None:
    if instance.file_id:
        StoredFile.objects.filter(pk=instance.file_id).delete()
