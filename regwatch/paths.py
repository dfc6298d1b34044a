"""Where the package's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = _PACKAGE / "templates"
if not TEMPLATES.is_dir():
    TEMPLATES = _PACKAGE.parent / "templates"
