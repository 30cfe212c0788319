"""Local servers that hold a client to each service's documented rules.

They share no code with the adapters, so a mistake in one is not repeated in the other.
"""

from tests.standins.azure import AzureStandIn
from tests.standins.chat import ChatStandIn
from tests.standins.deepl import DeepLStandIn
from tests.standins.google import GoogleStandIn
from tests.standins.libretranslate import LibreTranslateStandIn
from tests.standins.server import KEY, Reply, StandIn, labelled

__all__ = ["KEY", "STAND_INS", "Reply", "StandIn", "labelled"]

STAND_INS = {
    "deepl": DeepLStandIn,
    "google": GoogleStandIn,
    "azure": AzureStandIn,
    "libretranslate": LibreTranslateStandIn,
    "openai": ChatStandIn,
}
