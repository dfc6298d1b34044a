"""The `regwatch` command. Each module here is one subcommand, with its heavy imports deferred."""

import gc
import importlib
import logging
import os
import pkgutil
import sys
from functools import partial

import click

from regwatch import __version__
from regwatch.cli._output import say
from regwatch.garbage import collect_seldom

_MODULES = {
    module.name.rstrip("_").replace("_", "-"): module.name
    for module in pkgutil.iter_modules(__path__)
    if not module.name.startswith("_")
}
# These do jobs themselves and name one that fails, so its traceback is not logged as well.
_DOING_JOBS = ("import", "poll", "promote", "retrain", "rollback", "watch")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        command.name = cmd_name
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="regwatch")
@click.pass_context
def regwatch(context: click.Context) -> None:
    """Watch EU and UK acts, and see which obligations, prohibitions and permissions changed."""
    if context.invoked_subcommand in _DOING_JOBS and not os.environ.get("REGWATCH_TRACEBACK"):
        logger = logging.getLogger("regwatch.jobs.runner")
        context.call_on_close(partial(logger.setLevel, logger.level))
        logger.setLevel(logging.CRITICAL)


def main() -> None:
    collect_seldom()
    try:
        sys.exit(regwatch(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.Abort:
        _fail("interrupted", 130)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except Exception as error:
        if os.environ.get("REGWATCH_TRACEBACK"):
            raise
        _fail(str(error) or type(error).__name__, 1)
    finally:
        gc.freeze()  # or the interpreter would search Django and torch for garbage as it ends


def _fail(message: str, status: int) -> None:
    say(f"regwatch: {' '.join(message.split())}", err=True)
    sys.exit(status)
