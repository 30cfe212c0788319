import gzip
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from typing import Any

from charset_normalizer import from_bytes
from django.db import migrations, models

ENCODINGS, SAMPLE_BYTES = ["utf_8", "utf_16", "cp932", "euc_jp", "iso2022_jp", "cp1252"], 1_000_000


def record_forms(apps: Any, schema_editor: Any) -> None:
    """A sentence goes back where release 0.1.0 found it, so its file must for ever be read as that release read it."""
    documents = apps.get_model("projects", "Document").objects
    texts = documents.filter(name__iregex=r"\.(txt|md|markdown|csv|tsv|xlsx)$").exclude(stage="preview")
    for pk, file, is_table in list(texts.values_list("pk", "file", "is_table")):
        parts = apps.get_model("jobs", "StoredPart").objects.filter(file=file).order_by("pk")
        sample = gzip.decompress(b"".join(bytes(part.data) for part in parts))[:SAMPLE_BYTES]
        if sample.startswith(b"PK\x03\x04"):
            continue
        if len(sample) == SAMPLE_BYTES:
            end = sample.rfind(b"\n")
            sample = sample[: end // 2 * 2 if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else end]
        match = from_bytes(sample, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
        documents.filter(pk=pk).update(encoding=match.encoding if match else "", quoting="excel" if is_table else "")


class Migration(migrations.Migration):
    dependencies = [("projects", "0006_jobs")]

    operations = [
        migrations.AddField(
            model_name="document",
            name="encoding",
            field=models.CharField(blank=True, help_text="Of a text file, by Python's name for it.", max_length=20),
        ),
        migrations.AddField(
            model_name="document",
            name="quoting",
            field=models.CharField(
                blank=True,
                help_text="Of a table in a text file: `excel`, or `plain` if quotation marks are text.",
                max_length=10,
            ),
        ),
        migrations.RunPython(record_forms, migrations.RunPython.noop),
    ]
