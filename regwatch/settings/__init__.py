"""Settings, by concern. docs/settings.md lists the environment variables."""

from regwatch.settings.base import *
from regwatch.settings.jobs import *
from regwatch.settings.mail import *
from regwatch.settings.people import *
from regwatch.settings.publishers import *
from regwatch.settings.site import *
from regwatch.settings.training import *
