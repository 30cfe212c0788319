"""Translation systems that run outside this process."""

from translation.engines.services.apertium import Apertium
from translation.engines.services.azure import Azure
from translation.engines.services.chat import Chat
from translation.engines.services.deepl import DeepL
from translation.engines.services.google import Google
from translation.engines.services.libretranslate import LibreTranslate
from translation.engines.services.service import Service
from translation.engines.services.settings import ServiceSettings

__all__ = ["SERVICES", "Service", "ServiceSettings"]

SERVICES: dict[str, type[Service]] = {
    service.name: service for service in (DeepL, Google, Azure, LibreTranslate, Chat, Apertium)
}
