"""Who may call a view. Every view already needs a login, so a reader's needs no decorator."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from regwatch.accounts.models import User

type View[**P] = Callable[Concatenate[HttpRequest, P], HttpResponseBase]


def person(request: HttpRequest) -> User:
    """Whoever is signed in."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def reviewer_required[**P](view: View[P]) -> View[P]:
    return _only(view, lambda user: user.can_review, "Only a reviewer or an admin can do this.")


def admin_required[**P](view: View[P]) -> View[P]:
    return _only(view, lambda user: user.is_admin, "Only an admin can do this.")


def _only[**P](view: View[P], allowed: Callable[[User], bool], refusal: str) -> View[P]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not allowed(person(request)):
            raise PermissionDenied(refusal)
        return view(request, *args, **kwargs)

    return guarded
