"""`gcadvise schema`: print the JSON Schema of the JSON report."""

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of the JSON report."""
    from advisor.manual.schema import report_schema

    click.echo(report_schema(), nl=False)
