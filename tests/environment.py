"""What a file of settings makes of some environment variables."""

import os
import runpy
from pathlib import Path
from unittest.mock import patch

import regwatch.settings
from regwatch.settings.environment import variables


def settings_under(file, **given):
    with patch.dict(os.environ, given), patch.dict(variables.files_cache):
        return runpy.run_path(Path(regwatch.settings.__file__).with_name(f"{file}.py"))
