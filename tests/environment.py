"""What a file of settings makes of some environment variables."""

import os
import runpy
from pathlib import Path
from unittest.mock import patch


def settings_under(file, **given):
    # Not above: scripts import the test helpers before they choose a scratch home.
    import regwatch.settings
    from regwatch.settings.environment import variables

    with patch.dict(os.environ, given), patch.dict(variables.files_cache):
        return runpy.run_path(Path(regwatch.settings.__file__).with_name(f"{file}.py"))
