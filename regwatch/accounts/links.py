"""The one-time links by which people get a password. Nobody can sign up."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from regwatch.accounts.models import Role, User


def first_admin_key() -> str | None:
    """Derived from the secret key, so that every web process knows it without storing it."""
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    return salted_hmac("regwatch.first-admin", "", algorithm="sha256").hexdigest()[:40]


def first_admin_path() -> str | None:
    """Where the first admin is created; None once there is one."""
    key = first_admin_key()
    return key and reverse("first-admin", args=[key])


def password_path(user: User) -> str:
    """Where they choose a password. It stops working once they have one, or sign in."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


@transaction.atomic
def add_person(email: str, name: str, role: str, password: str | None = None) -> User:
    """Without a password they are invited: they get in by `password_path` or single sign-on."""
    user = User(email=email.lower(), name=name, role=role)
    user.set_password(password)
    user.save()
    # An admin vouches for the address. allauth distrusts the credentials of an unverified one.
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user
