from dataclasses import dataclass

import pytest

from translation.engines.routing import Chained, Directed


@dataclass
class Tracing:
    name: str

    def signature(self, source, target):
        return f"{self.name}:{source}-{target}"

    def translate(self, texts, source, target):
        return [f"{text} {self.signature(source, target)}" for text in texts]


A, B, C = map(Tracing, "ABC")


def test_each_direction_has_its_own_engine():
    engine = Directed(A, B, home="ja")
    assert engine.translate(["x"], "ja", "en") == ["x A:ja-en"]
    assert engine.translate(["x"], "en", "ja") == ["x B:en-ja"]
    assert engine.signature("ja", "en") == A.signature("ja", "en")
    assert engine.signature("en", "ja") == B.signature("en", "ja")


@pytest.mark.parametrize(
    ("source", "target", "route"),
    [
        ("ja", "es", "A:ja-en B:en-es"),
        ("es", "ja", "B:es-en A:en-ja"),
        ("ja", "en", "A:ja-en"),
        ("en", "ja", "A:en-ja"),
        ("ja", "en-GB", "A:ja-en-GB"),
        ("en", "es", "B:en-es"),
        ("es", "en", "B:es-en"),
    ],
)
def test_a_chain_goes_through_the_pivot_only_when_it_must(source, target, route):
    assert Chained(A, B, home="ja").translate(["x", "y"], source, target) == [f"x {route}", f"y {route}"]


def test_another_pivot():
    assert Chained(A, B, home="ja", pivot="es").translate(["x"], "ja", "en") == ["x A:ja-es B:es-en"]


def test_a_chains_signature_depends_only_on_the_engines_used():
    chains = [Chained(A, B, "ja"), Chained(A, C, "ja"), Chained(C, B, "ja")]
    assert len({chain.signature("ja", "es") for chain in chains}) == 3
    assert chains[0].signature("ja", "en") == chains[1].signature("ja", "en") == A.signature("ja", "en")
