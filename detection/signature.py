"""Everything that decided a result, so that a stored one can be compared with what would be computed today."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Signature:
    """Two equal signatures give equal translations, scores and underlines.

    Questions decide none of those, and have a version of their own. `str()` is for people, and no code takes it apart.
    """

    engine: str  # there and back
    source: str
    target: str
    measure: str
    models: Mapping[str, str]  # the version of each model, set of weights and dictionary that the measure uses
    threshold: float
    search: str
    terms: str

    def __str__(self) -> str:
        return "|".join(f"{name}:{value}" for name, value in self.parts().items())

    def parts(self) -> dict[str, str]:
        """Return each part as text under its own name, with every model as a part of its own."""
        return {
            "engine": self.engine,
            "source": self.source,
            "target": self.target,
            "measure": self.measure,
            **dict(sorted(self.models.items())),
            "threshold": f"{self.threshold:g}",
            "search": self.search,
            "terms": self.terms,
        }

    def changes_since(self, earlier: "Signature") -> dict[str, tuple[str, str]]:
        """Return the earlier and the present value of each part that differs."""
        old, new = earlier.parts(), self.parts()
        pairs = {name: (old.get(name, "none"), new.get(name, "none")) for name in old | new}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    def digest(self, leaving_out: Collection[str] = ()) -> str:
        """Return 64 hexadecimal digits that stand for all the parts but those named."""
        kept = {name: value for name, value in self.parts().items() if name not in leaving_out}
        return hashlib.sha256(json.dumps(kept).encode()).hexdigest()

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Signature":
        return cls(**stored)
