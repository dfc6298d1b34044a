from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from regwatch.accounts.models import Token, User


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.matching(key)
        if token is None:
            raise AuthenticationFailed("This token is unknown, or was revoked.")
        # By the day, so that reading does not take the write lock on every request.
        if token.last_used != (today := timezone.now().date()):
            Token.objects.filter(pk=token.pk).update(last_used=today)
        return token.user, token
