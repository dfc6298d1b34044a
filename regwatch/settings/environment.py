"""Reading environment variables. An empty one counts as unset."""

from django.core.exceptions import ImproperlyConfigured
from environ.fileaware_mapping import FileAwareMapping

# Not django-environ's Env, which takes a secret that begins with $ for another variable's name.
variables = FileAwareMapping()


def text(name: str, default: str = "") -> str:
    """Without the line break that ends a NAME_FILE."""
    return str(variables.get(name, "")).strip() or default


def number(name: str, default: float, least: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = -1
    if not least <= value <= 1_000_000:
        raise ImproperlyConfigured(f"{name} must be a number from {least} to 1000000")
    return value


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more")
    return int(value)
