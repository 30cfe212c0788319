from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class NotificationsConfig(AppConfig):
    name = "revision.notifications"

    def ready(self) -> None:
        from revision.notifications.models import open_mailbox

        user_logged_in.connect(open_mailbox)
