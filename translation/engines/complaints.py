"""The sentences that tell why an engine or a model failed. A job stores the English, and a page translates it."""

import re
from collections.abc import Callable
from enum import StrEnum

from translation.errors import gettext_noop


class Complaint(StrEnum):
    NO_KEY = gettext_noop("%(service)s needs a key.")
    NO_URL = gettext_noop("%(service)s needs a url.")
    NO_MODEL = gettext_noop("%(service)s needs a model.")
    BAD_KEY = gettext_noop("The key holds a space, or a full-width or invisible character. Paste it again.")
    BAD_ADDRESS = gettext_noop(
        "The address must look like https://host/path, with no spaces or #, and nothing but api-version after a ?."
    )
    BAD_REGION = gettext_noop("The region must be an Azure region's English name, such as japaneast.")
    BAD_FORMALITY = gettext_noop("The formality must be formal or informal, or be left empty.")
    BAD_TAG = gettext_noop("%(tag)s is not a language tag such as ja or zh-Hant.")
    KEY_AND_PASSWORD = gettext_noop("%(service)s takes a key or a password in the address, but not both.")
    LOCKED_KEY = gettext_noop(
        "The key of %(engine)s was saved under another secret key of this site. An administrator must enter it again."
    )

    KEY = gettext_noop("%(service)s refused the key (HTTP %(status)s).")
    QUOTA = gettext_noop("%(service)s says that its quota is spent (HTTP %(status)s).")
    LANGUAGE = gettext_noop("%(service)s does not translate this language pair (HTTP %(status)s).")
    MISSING = gettext_noop("%(service)s has no such address or model (HTTP %(status)s).")
    THROTTLED = gettext_noop("%(service)s is getting too many requests (HTTP %(status)s).")
    UNREACHABLE = gettext_noop("%(service)s is not available just now (HTTP %(status)s).")
    REFUSED = gettext_noop("%(service)s refused the request (HTTP %(status)s).")

    DROPPED = gettext_noop("%(service)s at %(host)s dropped the connection.")
    TIMED_OUT = gettext_noop("%(service)s at %(host)s did not answer in %(seconds)s seconds.")
    DAMAGED = gettext_noop("%(service)s at %(host)s sent a damaged reply.")
    NO_CONNECTION = gettext_noop("%(service)s at %(host)s cannot be reached.")
    REDIRECT = gettext_noop("%(host)s redirects elsewhere. Enter the final address.")
    NO_TRANSLATION = gettext_noop("The reply from %(host)s is not a translation. Check the address.")
    MISCOUNT = gettext_noop("%(service)s returned %(returned)s texts for %(sent)s.")
    EMPTY = gettext_noop("%(service)s returned nothing for “%(text)s”.")
    NOT_UNICODE = gettext_noop("A text is not valid Unicode, so %(service)s cannot take it.")
    TOO_LONG = gettext_noop("A text of %(length)s characters is too long for %(service)s.")
    CUT_OFF = gettext_noop("%(model)s ran out of tokens before it finished its reply.")
    DECLINED = gettext_noop("%(model)s declined to answer.")
    NO_OPINION = gettext_noop("The chat model's reply is not an opinion on these sentences.")
    NO_CHAT = gettext_noop("No chat model is set up. An administrator can add one on the Engines page.")
    NOT_TRANSLATED = gettext_noop("The engine did not translate “%(text)s” from %(source)s to %(target)s.")

    BUDGET = gettext_noop(
        "%(engine)s has used %(used)s of this month's %(budget)s characters, and this needs %(needed)s more."
    )
    SENDS_AWAY = gettext_noop("%(engine)s sends text to %(hosts)s.")
    NO_ENGINE = gettext_noop("There is no engine named %(name)s. There is: %(names)s.")

    NO_MODEL_FILE = gettext_noop("%(folder)s has no %(pair)s/model.bin.")
    BROKEN_MODEL = gettext_noop("The model in %(folder)s cannot be loaded.")
    BROKEN_ENCODER = gettext_noop("The meaning model in %(folder)s cannot be loaded.")
    BROKEN_PARSER = gettext_noop("spaCy cannot load the English parser.")
    TOKENISED = gettext_noop(
        "This engine was trained on tokenised text. Use it with --markup %(method)s, in `translate`."
    )
    LEFT_PROJECT = gettext_noop("The project no longer has %(language)s.")

    NO_APERTIUM = gettext_noop("Apertium is not installed. On Debian, run `apt install apertium apertium-eng-spa`.")
    NO_PROGRAM = gettext_noop("Apertium needs %(program)s, which is not installed.")
    NO_PAIR = gettext_noop("Apertium has no pair from %(source)s to %(target)s. Installed: %(pairs)s.")
    APERTIUM_TIMED_OUT = gettext_noop("Apertium did not finish in %(seconds)s seconds.")
    PROGRAM_FAILED = gettext_noop("Apertium's %(program)s failed with status %(status)s.")

    def about(self, quoting: str = "", **values: object) -> str:
        """Fill it in. What is quoted is another program's own words, which are never translated."""
        sentence = self.value % values
        return f"{sentence.removesuffix('.')}: {quoting}" if quoting else sentence


def in_language(message: str, translate: Callable[[str], str]) -> str:
    """Return a complaint in the language that `translate` looks sentences up in, and any other message as it is."""
    for complaint in Complaint:
        pattern = re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.*?)", re.escape(complaint.removesuffix(".")))
        if found := re.fullmatch(rf"{pattern}(?:\.|: (?P<quoting>.*))", message, re.DOTALL):
            if (sentence := translate(complaint.value)) == complaint:
                break
            values = found.groupdict("")
            if "service" in values:
                values["service"] = translate(values["service"])
            return f"{sentence % values} {values['quoting']}".rstrip()
    return message
