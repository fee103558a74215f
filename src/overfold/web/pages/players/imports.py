"""Imports on the Players page: uploading a batch, listing and removing."""

import re
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from overfold.errors import InputError
from overfold.histories.sources import LARGEST_ARCHIVE, Sources
from overfold.players.games import read_hero
from overfold.players.importing.adding import import_hands, name_for
from overfold.players.importing.imports import ImportList, check_import, list_imports, remove_import
from overfold.store.database import Database
from overfold.system.files import read_encoding, reporting
from overfold.system.temporary import temporary_name
from overfold.text.display import as_json
from overfold.web.answering import database_of, receive, render
from overfold.web.jobs import Channel, JobStatus, jobs_of
from overfold.web.pages.players.mistakes import grade_new_hands

pages = APIRouter()
api = APIRouter(tags=["players"])


@pages.get("/players/imports")
def imports_page(request: Request) -> Response:
    return render(request, "players/imports.html", list_imports(database_of(request)))


@api.get("/imports")
def imports(request: Request) -> ImportList:
    """The imports, the latest first."""
    return list_imports(database_of(request))


@api.delete("/imports", status_code=202)
def start_removal(request: Request, number: int) -> JobStatus:
    """Start a job that removes an import. Its result is what `overfold imports --remove --json` prints."""
    check_import(database_of(request), number)
    return _changing_hands(request, f"remove import {number}", _removal_job, number)


def _changing_hands(request: Request, name: str, work: Callable[..., Any], *arguments: Any) -> JobStatus:
    jobs, database = jobs_of(request), database_of(request)
    job = jobs.start(name, work, database, *arguments)
    jobs.afterwards(job.id, lambda: grade_new_hands(jobs, database))
    return job


def _removal_job(channel: Channel, database: Database, number: int) -> Any:
    return as_json(remove_import(database, number, progress=channel.report, stop=channel.should_stop))


def _inbox(request: Request, batch: str) -> Path:
    if not re.fullmatch(r"[\w-]{1,40}", batch, re.ASCII):
        raise InputError("batch", "must be up to 40 letters and digits")
    return Path(request.app.state.scratch, batch)


@api.put("/imports/{batch}", status_code=204)
async def add_file(request: Request, batch: str, name: str) -> None:
    """Add the request's body, a hand history or a zip archive, to a batch that you name."""
    folder = _inbox(request, batch)
    safe = re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "file"
    with reporting("file", folder):
        arriving = temporary_name(folder.parent)  # It joins the batch when it is whole.
        arriving.mkdir(parents=True)
        try:
            await receive(request, "file", arriving / safe, LARGEST_ARCHIVE)
            # The file moves, since Windows will not rename a folder in which a virus scanner is reading.
            (place := folder / uuid.uuid4().hex).mkdir(parents=True)
            (arriving / safe).rename(place / safe)
        except ClientDisconnect:
            raise InputError("file", "did not arrive whole") from None
        finally:
            shutil.rmtree(arriving, ignore_errors=True)


@api.post("/imports/{batch}", status_code=202)
def start_import(request: Request, batch: str, hero: str = "", encoding: str = "") -> JobStatus:
    """Start a job that imports the batch, for `hero` if given. Its result is what `overfold import --json` prints."""
    if not (folder := _inbox(request, batch)).is_dir():
        raise InputError("batch", "has no files")
    return _changing_hands(
        request, f"import {batch}", _import_job, folder, read_hero(hero), read_encoding(encoding)
    )


@pages.get("/players/imports/{batch}")
def import_status(request: Request, batch: str) -> JobStatus:
    """For a page that was reloaded. A job's number would not do, since a restarted server uses it again."""
    if not (job := jobs_of(request).latest(f"import {batch}")):
        raise InputError("batch", "is not being imported")
    return job


def _import_job(channel: Channel, database: Database, folder: Path, hero: str, encoding: str) -> Any:
    try:
        report = import_hands(
            database,
            Sources([folder], root=folder, encoding=encoding),
            name=name_for(list(folder.glob("*/*"))),
            hero=hero,
            progress=channel.report,
            stop=channel.should_stop,
        )
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    result = as_json(report)
    for skipped in result["skipped"]:
        skipped["file"] = "/".join(Path(skipped["file"]).parts[1:])
    return result
