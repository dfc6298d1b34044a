import click


@click.command()
@click.argument("email")
@click.option("--two-factor", is_flag=True, help="Also turn off their two-factor sign-in.")
def command(email: str, two_factor: bool) -> None:
    """Print a one-time link with which someone who is locked out chooses a new password."""
    from regwatch.home import open_home, site_url

    open_home()
    from allauth.mfa.models import Authenticator

    from regwatch.accounts.links import password_path
    from regwatch.accounts.models import User
    from regwatch.audit.trail import Topic, record

    user = User.objects.filter(email__iexact=email.strip(), is_active=True).first()
    if user is None:
        admins = ", ".join(User.objects.admins().values_list("email", flat=True))
        hint = f"the admins are {admins}" if admins else "`regwatch serve` prints the first link"
        raise click.ClickException(f"no active account has the address {email}; {hint}")
    record(Topic.PEOPLE, f"Made a password link for {user.email} on the command line.")
    if two_factor:
        Authenticator.objects.filter(user=user).delete()
        record(Topic.PEOPLE, f"Turned off two-factor sign-in for {user.email} on the command line.")
    click.echo(site_url(password_path(user)))
