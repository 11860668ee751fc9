"""Bringing memories in, and taking them out."""

from typing import Annotated

from typer import Argument

from memwell._api.copying import copy_store
from memwell._cli.app import command
from memwell._cli.call import Call
from memwell._cli.output import plural

PANEL = "Import and export"


@command()
async def copy(
    call: Call,
    source: Annotated[str, Argument(help="A file or a postgresql:// address.")],
    target: Annotated[str, Argument(help="An empty store, or an earlier copy to bring up to date.")],
) -> None:
    """Copy a store exactly, such as from SQLite to PostgreSQL. Run it again to copy what has changed."""
    async with (
        call.memory(target=source, embedder=None) as ours,
        call.memory(target=target, create=True, embedder=None) as theirs,
    ):
        with call.out.progress("Copying") as progress:
            report = await copy_store(call.within(ours)._view, call.within(theirs)._view, progress=progress)
    if not call.out.data(report):
        call.out.line(f"Copied {plural(report.entries, 'change')} in {plural(report.scopes, 'scope')}.")
