"""Write the OpenAPI and AsyncAPI documents."""

import json
from pathlib import Path

import click

from qorgan_gateway import documents
from qorgan_gateway.app import create_app


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, exists=True, path_type=Path))
def command(folder: Path) -> None:
    """Write openapi.json and asyncapi.json into FOLDER, for generating clients."""
    for name, document in (
        ("openapi", documents.openapi(create_app(None))),
        ("asyncapi", documents.asyncapi()),
    ):
        text = json.dumps(document, indent=2, ensure_ascii=False, sort_keys=True)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")
