"""The reasons why a job stops or does not advance, in the reader's language."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

EXPLANATIONS = {
    "worker": _("No worker is running, so nothing is being translated. An administrator can restart the server."),
    "interrupted": _("The worker stopped in the middle of this."),
    "stalled": _("This is taking longer than usual."),
    "broker": _("The task queue cannot be reached."),
    "storage": _("The server could not save its work. Its disk may be full, or its database down."),
    "cancelled": _("This was stopped before it was done."),
    "internal": _("This failed unexpectedly. The server's log has the details."),
    "missing": _("The translation engine cannot be found or loaded."),
    "model": _("An installed model cannot be loaded. An administrator can install it again."),
    "forbidden": _("This project forbids engines that send text to another server."),
    "language": _("The translation engine does not offer this language."),
    "key": _("The translation service refused its key."),
    "quota": _("The translation service's quota is used up."),
    "budget": _("This engine's character budget for the month is used up."),
    "refused": _("The translation engine refused the request."),
    "reply": _("The translation engine sent a reply that cannot be used."),
    "throttled": _("The translation service is too busy at the moment."),
    "unreachable": _("The translation service cannot be reached."),
    "mail": _("The mail server did not take the last mail. It will be tried again."),
    "webhook": _("The webhook did not take the last message. It will be tried again."),
    "webhook_host": _("The webhook's address is no longer allowed, or can no longer be read. Enter it again."),
}


@dataclass(frozen=True)
class Problem:
    code: str
    detail: str = ""

    @property
    def message(self) -> str:
        return str(EXPLANATIONS[self.code])


class FaultError(Exception):
    """Raised by a job's work to end it, with one of the codes above and a detail."""

    def __init__(self, fault: str, detail: str = "") -> None:
        super().__init__(detail)
        self.fault = fault


class ReleasedError(Exception):
    """The job was stopped, started afresh or deleted while this worker held its turn."""
