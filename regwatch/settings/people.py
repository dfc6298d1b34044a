"""Signing in, and the API."""

from django.core.exceptions import ImproperlyConfigured

from regwatch import __version__
from regwatch.settings.base import SECURE_SSL_REDIRECT
from regwatch.settings.environment import count, text

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator", "OPTIONS": options}
    for name, options in {
        "MinimumLength": {"min_length": 12},
        "CommonPassword": {},
        "NumericPassword": {},
        "UserAttributeSimilarity": {"user_attributes": ["email", "name"]},
    }.items()
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "regwatch.web.people.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # only an admin can add an address
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # there may be no mail server for a code
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# waitress has no TLS, so https means a proxy, and throttling must not take it for the client.
ALLAUTH_TRUSTED_PROXY_COUNT = count("REGWATCH_PROXIES", int(SECURE_SSL_REDIRECT))

MFA_TOTP_ISSUER = "regwatch"
MFA_TOTP_TOLERANCE = 1

SOCIALACCOUNT_PROVIDERS = {}
if _issuer := text("REGWATCH_OIDC_ISSUER").rstrip("/"):
    if not (_client := text("REGWATCH_OIDC_CLIENT_ID")):
        raise ImproperlyConfigured("REGWATCH_OIDC_ISSUER needs REGWATCH_OIDC_CLIENT_ID")
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APP": {
            "provider_id": "sso",
            "name": text("REGWATCH_OIDC_NAME", "single sign-on"),
            "client_id": _client,
            "secret": text("REGWATCH_OIDC_SECRET"),
            "settings": {
                "server_url": _issuer,
                "oauth_pkce_enabled": True,
                "verified_email": text("REGWATCH_OIDC_DOMAINS").replace(",", " ").split(),
            },
        }
    }
# The provider's verified address signs in whoever was invited under it.
SOCIALACCOUNT_EMAIL_AUTHENTICATION = SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "regwatch.api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["regwatch.api.throttling.PerPerson"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "regwatch.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "regwatch",
    "DESCRIPTION": "Acts, reports, changes and the obligations register. Read-only.",
    "VERSION": __version__,
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/",
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
}
