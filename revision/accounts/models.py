import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """An account. `is_staff` marks an administrator."""

    terms = models.JSONField(default=list, blank=True, help_text="Terms that are never translated.")
    sign_in_era = models.PositiveIntegerField(db_default=0, default=0, help_text="Raising it ends every sign-in.")

    def get_session_auth_hash(self) -> str:
        """Return what a sign-in must match to go on. It changes with the password, and with the era."""
        return f"{super().get_session_auth_hash()}{self.sign_in_era or ''}"


class Secret(models.Model):
    """A token or a link's secret. Only the digest is kept, so a copy of the database opens no doors."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()

    def issue(self) -> str:
        """Save with a new secret, which cannot be read again."""
        secret = secrets.token_urlsafe(32)
        self.digest = self.digest_of(secret)
        self.save()
        return secret


class Invitation(Secret):
    for_administrator = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", help_text="None for a command.")
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is for.")

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class AccountLink(Secret):
    """A one-time link that sets an account's password, or confirms its mail address."""

    class Purpose(models.TextChoices):
        PASSWORD = "password"
        ADDRESS = "address"

    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    purpose = models.CharField(max_length=10, choices=Purpose)
    address = models.EmailField(blank=True, help_text="Where it is mailed, unless an administrator hands it over.")
    author = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", help_text="That administrator.")
    stamp = models.CharField(max_length=100, help_text="The account's sign-in hash when the link was asked for.")
    expires_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Link {self.pk}"

    @property
    def holds(self) -> bool:
        """Say whether it still counts. A new password or a suspension ends it, as they end a sign-in."""
        return self.user.is_active and self.stamp == self.user.get_session_auth_hash()


class Identity(models.Model):
    """A person as an OpenID Connect provider knows them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_an_identity")]

    def __str__(self) -> str:
        return self.subject


class SignInAttempt(models.Model):
    digest = models.CharField(max_length=64, db_index=True, help_text="Of the name that was tried, and the address.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest


class ApiToken(Secret):
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name
