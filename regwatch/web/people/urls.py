from allauth.account import urls as account
from allauth.socialaccount import urls as social
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.urls import URLPattern, URLResolver, include, path

from regwatch.web.people import entrance, manage, profile

# The rest of django-allauth would let people change the address that an admin vouched for.
_ALLAUTH = {
    "account_logout",
    "account_inactive",
    "account_signup",  # which says that it is closed
    "account_reauthenticate",
    "account_change_password",
    "account_set_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "socialaccount_login_cancelled",
    "socialaccount_login_error",
}

_account: list[URLPattern | URLResolver] = [
    path("", profile.profile, name="profile"),
    path("tokens/", profile.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", profile.revoke_token, name="revoke-token"),
    path("login/", entrance.sign_in, name="account_login"),
    path("password/reset/", entrance.forgotten_password, name="account_reset_password"),
    path("2fa/", include("allauth.mfa.urls")),
    path("oidc/<slug:provider_id>/login/", entrance.sign_on, name="openid_connect_login"),
    path("oidc/<slug:provider_id>/login/callback/", oidc.callback, name="openid_connect_callback"),
    *(url for url in [*account.urlpatterns, *social.urlpatterns] if url.name in _ALLAUTH),
]

urlpatterns = [
    path("first-admin/<key>/", entrance.first_admin, name="first-admin"),
    path("account/", include(_account)),
    path("people/", manage.people, name="people"),
    path("people/<int:pk>/", manage.access, name="person"),
    path("people/<int:pk>/link/", manage.new_link, name="person-link"),
    path("people/<int:pk>/two-factor/", manage.remove_two_factor, name="person-two-factor"),
]
