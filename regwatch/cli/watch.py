import click

from regwatch.cli._output import say


@click.command()
@click.argument("identifiers", metavar="ID...", nargs=-1, required=True)
@click.option("--stop", is_flag=True, help="Stop watching. Texts and reports are kept.")
def command(identifiers: tuple[str, ...], stop: bool) -> None:
    """Watch acts, by CELEX number, UK identifier, address or common name."""
    from regwatch.home import open_home

    open_home()
    from django.template.defaultfilters import pluralize

    from regwatch.acts.models import Act
    from regwatch.audit.trail import Topic, record
    from regwatch.jobs.models import Job
    from regwatch.jobs.poll import POLLS
    from regwatch.jobs.runner import drain
    from regwatch.jobs.watch import identify, unwatch, watch

    # All are read first, so that one slip leaves nothing half done.
    wanted = list(dict.fromkeys(map(identify, identifiers)))
    if stop:
        acts = Act.objects.filter(identifier__in=wanted, watched=True)
        if missing := set(wanted).difference(act.identifier for act in acts):
            raise click.ClickException(f"{', '.join(sorted(missing))}: not being watched")
        for act in acts:
            unwatch(act)
            record(Topic.WATCH, "Stopped watching, from the command line.", act=act.identifier)
            say(f"{act.identifier}: no longer watched")
        return

    watched = [watch(identifier) for identifier in wanted]
    for act in watched:
        record(Topic.WATCH, "Watched, from the command line.", act=act.identifier)
    drain(*POLLS.values())
    for asked in watched:
        now = Act.objects.filter(pk=asked.pk).first()
        if now is None:
            say(f"{asked.identifier}: watching it already, under the publisher's own name")
        elif now.listed:
            count = now.versions.count()
            say(f"{now.identifier}: watching {now.short_title} ({count} version{pluralize(count)})")
        else:
            say(f"{now.identifier}: watching, but not listed yet. {now.problem}".strip())
    crashed = Job.objects.filter(task__in=[poll.name for poll in POLLS.values()]).exclude(error="")
    if job := crashed.first():
        raise click.ClickException(f"the acts are watched, but their check failed: {job.error}")
    say("`regwatch serve` or `regwatch poll` fetches the texts.")
