"""Templates, static files, and what a page may load."""

from django.utils.csp import CSP

from regwatch import paths

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "regwatch.web.reading.status.page_health",
            ],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
# Served from the installed packages, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

SECURE_CSP: dict[str, list[str]] = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],  # the QR code that sets up two-factor sign-in
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
