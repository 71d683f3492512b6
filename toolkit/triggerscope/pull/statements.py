"""The Statement Execution API. Results come as Arrow, which keeps every type, and are saved as Parquet."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import requests
from databricks.sdk import WorkspaceClient
from databricks.sdk.errors import BadRequest, NotFound, PermissionDenied
from databricks.sdk.service.sql import Disposition, ExternalLink, Format, StatementResponse, StatementState

from triggerscope.errors import InputError

_DOWNLOAD_ATTEMPTS = 4
_DOWNLOAD_TIMEOUT_SECONDS = 120
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 5
_LONGEST_WAIT_SECONDS = 3600


class StatementError(Exception):
    """The statement gave no result, or not all of it."""


class TooLargeError(StatementError):
    """A statement for less time may succeed."""


@dataclass(frozen=True)
class Statements:
    client: WorkspaceClient
    warehouse_id: str

    def tables(self, sql: str) -> Iterator[pa.Table]:
        """The result, chunk by chunk; if it has no rows, one empty table. It is whole only if this ends in no error."""
        reply = self._finished(sql)
        manifest = reply.manifest
        if not (manifest and manifest.schema and manifest.schema.columns and reply.statement_id):
            raise StatementError("the reply describes no result")
        if manifest.truncated:
            raise TooLargeError("the result was truncated")
        rows = 0
        for index in range(manifest.total_chunk_count or 0):
            chunk = self._chunk(reply.statement_id, index)
            rows += len(chunk)
            yield chunk
        if manifest.total_row_count is not None and rows != manifest.total_row_count:
            raise StatementError(f"{rows:,} of its {manifest.total_row_count:,} rows arrived")
        if not manifest.total_chunk_count:
            yield pa.table({column.name: pa.array([], pa.string()) for column in manifest.schema.columns})

    def _finished(self, sql: str) -> StatementResponse:
        api = self.client.statement_execution
        # Without waiting, so that there is an id to cancel it by from the start.
        try:
            reply = api.execute_statement(
                sql,
                self.warehouse_id,
                disposition=Disposition.EXTERNAL_LINKS,
                format=Format.ARROW_STREAM,
                wait_timeout="0s",
            )
        except (PermissionDenied, NotFound, BadRequest) as error:
            raise InputError(
                f"cannot use the SQL warehouse {self.warehouse_id}; check its id, and grant CAN USE on it ({error})"
            ) from error
        statement_id, pause = reply.statement_id or "", _FIRST_PAUSE_SECONDS
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        try:
            while reply.status and reply.status.state in (StatementState.PENDING, StatementState.RUNNING):
                if time.monotonic() > deadline:
                    raise StatementError(f"the statement was cancelled after {_LONGEST_WAIT_SECONDS // 60} minutes")
                time.sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
                reply = api.get_statement(statement_id)
        except (KeyboardInterrupt, StatementError):
            with suppress(OSError):
                api.cancel_execution(statement_id)
            raise
        state, fault = (reply.status.state, reply.status.error) if reply.status else (None, None)
        if state is StatementState.SUCCEEDED:
            return reply
        message = (fault and fault.message) or f"the statement is {state.value if state else 'in no known state'}"
        raise (TooLargeError if "returned too much data" in message else StatementError)(message)

    def _chunk(self, statement_id: str, index: int) -> pa.Table:
        """Links soon expire, so each attempt asks for its own."""
        for attempt in range(_DOWNLOAD_ATTEMPTS):
            time.sleep(_FIRST_PAUSE_SECONDS * (2**attempt - 1))
            links = self.client.statement_execution.get_statement_result_chunk_n(statement_id, index).external_links
            try:
                return _download(next(link for link in links or [] if link.chunk_index in (index, None)))
            except StatementError as error:
                cause = str(error)
            except (OSError, pa.ArrowException, StopIteration) as error:
                cause = type(error).__name__  # Its message would hold the link, which is a credential.
        raise StatementError(f"chunk {index} could not be downloaded from the workspace's cloud storage ({cause})")


def _download(link: ExternalLink) -> pa.Table:
    """The link goes to cloud storage, which must not see a token: neither the workspace's, nor one from .netrc."""
    response = requests.get(
        link.external_link or "",
        headers=link.http_headers,
        auth=lambda request: request,
        timeout=_DOWNLOAD_TIMEOUT_SECONDS,
    )
    if not response.ok:
        raise StatementError(f"HTTP {response.status_code}")
    table = pa.ipc.open_stream(response.content).read_all()
    if link.row_count not in (None, len(table)):
        raise StatementError("it is cut short")
    return table
