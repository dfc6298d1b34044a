import secrets
from hashlib import sha256

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    READER = "reader"
    REVIEWER = "reviewer"
    ADMIN = "admin"


class UserManager(BaseUserManager["User"]):
    def admins(self) -> models.QuerySet[User]:
        return self.filter(is_active=True, role=Role.ADMIN)


class User(AbstractBaseUser):
    """Never deleted, only deactivated, so that what they decided keeps their name."""

    email = models.EmailField(unique=True)
    name = models.CharField(max_length=100, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.READER)
    time_zone = models.CharField(max_length=64, default="Europe/London")
    is_active = models.BooleanField(default=True)

    objects = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name or self.email

    @property
    def invited(self) -> bool:
        """They have yet to get in for the first time."""
        return self.last_login is None and not self.has_usable_password()

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def can_review(self) -> bool:
        return self.role in (Role.REVIEWER, Role.ADMIN)


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User, name: str) -> str:
        """The secret, which is not stored and so can be shown only now."""
        secret = f"rw_{secrets.token_urlsafe(32)}"
        self.create(user=user, name=name, digest=_digest(secret))
        return secret

    def matching(self, secret: str) -> Token | None:
        usable = self.filter(user__is_active=True).select_related("user")
        return usable.filter(digest=_digest(secret)).first()


class Token(models.Model):
    """Lets a script read the API as its owner. Revoking deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(null=True)

    objects = TokenManager()

    class Meta:
        ordering = ["pk"]


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()
