"""`gcadvise schema`: print the JSON Schema of the JSON report."""

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of the JSON report."""
    import msgspec

    from advisor.model.report import SCHEMA, Report

    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"gcadvise report, schema {SCHEMA}",
        **msgspec.json.schema(Report),
    }
    click.echo(msgspec.json.format(msgspec.json.encode(document), indent=2).decode())
