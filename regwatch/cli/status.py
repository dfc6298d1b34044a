import json

import click

from regwatch.cli._output import say


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def command(as_json: bool) -> None:
    """Say what is stored, and whether monitoring is working."""
    from regwatch.home import open_home

    open_home()
    from django.conf import settings

    from regwatch.acts.models import Act, Version
    from regwatch.jobs.health import health
    from regwatch.reports.models import Report

    state = health()
    versions = Version.objects.filter(state=Version.State.STORED)
    facts = {
        "home": str(settings.HOME),
        "acts": Act.objects.count(),
        "watched": Act.objects.filter(watched=True).count(),
        "versions": versions.count(),
        "versions_without_text": Version.objects.exclude(pk__in=versions).count(),
        "reports": Report.objects.current().count(),
        "mail_server": settings.MAIL_HOST,
    }
    if as_json:
        click.echo(json.dumps(facts | state.as_dict(), indent=2))
        return
    facts["mail_server"] = settings.MAIL_HOST or "none, so emails are kept in the site"
    for name, value in facts.items():
        click.echo(f"{name.replace('_', ' ').capitalize():23}{value}")
    for publisher in state.publishers:
        last = f"{publisher.last_check:%Y-%m-%d %H:%M} UTC" if publisher.last_check else "none yet"
        click.echo(f"{publisher.name:23}last good check: {last}")
    click.echo(f"{'Healthy':23}{'yes' if state.healthy else 'no'}")
    for problem in state.problems:
        say(f"  {problem}")
