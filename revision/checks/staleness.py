"""Whether a stored result is what would be computed today. Its signature alone decides, and no model is loaded."""

from collections.abc import Collection

from detection.signature import Signature
from revision.checks.detectors import signature_for
from revision.checks.models import Check
from revision.checks.setup import Setup
from translation.engines.base import EngineError

DIGEST_LENGTH = 16


def current_signature(setup: Setup) -> Signature | None:
    """Return the signature that a result would get now, or None if its engine is gone or lacks the languages."""
    try:
        return signature_for(setup)
    except EngineError:
        return None


def current_digest(setup: Setup, leaving_out: Collection[str] = ()) -> str:
    """Return the current signature in the short form that is stored beside a result and compared in queries."""
    signature = current_signature(setup)
    return signature.digest(leaving_out)[:DIGEST_LENGTH] if signature else "no engine"


def is_stale(check: Check) -> bool:
    """Tell whether checking again could give another result, since the engine or the measure has changed."""
    signature = current_signature(check.setup)
    judged = check.sentences.filter(analysis__isnull=False)
    return signature is not None and judged.exclude(analysis__signature=str(signature)).exists()
