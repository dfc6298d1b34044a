import click

from classifier.gensim_build import BuildFailed, has_gensim, install_gensim


@click.command()
def command() -> None:
    """Build and install gensim, which training from scratch needs."""
    if not has_gensim():
        click.echo("Building gensim; it takes a minute or two.")
        try:
            install_gensim()
        except BuildFailed as error:
            raise click.ClickException(str(error)) from error
    click.echo("gensim is installed.")
