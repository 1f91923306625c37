"""The studio's one entry point, for the server and for Pyodide alike. It keeps nothing between requests."""

import json
import os

from handrec.model.problems import HandrecError, RequestError, Unreadable
from handrec.model.words import Message
from handrec.studio import asked, club, files, lessons, playing, progress, recording

OPS: dict[str, asked.Op] = {
    **club.OPS,
    **files.OPS,
    **lessons.OPS,
    **playing.OPS,
    **recording.OPS,
}


def refusal(message: Message | str) -> str:
    return json.dumps({"error": str(message)})


def _decoded(request: str) -> asked.Request:
    try:
        fields = json.loads(request)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RequestError(Message("studio/shell.not_a_request"))
    return fields


def answer(request: str, on_progress: progress.Listener | None = None) -> str:
    """The reply to `{"op": NAME, ...}`: what that op returns, or `{"error": TEXT}`."""
    progress.listener.set(on_progress)
    try:
        fields = _decoded(request)
        return json.dumps(OPS[asked.choice(fields, "op", OPS)](fields), separators=(",", ":"))
    except HandrecError as fault:
        return refusal(fault.problems[0].message)
    except Unreadable as fault:
        return refusal(fault.message)
    except Exception as fault:
        if os.environ.get("HANDREC_DEBUG"):
            raise
        return refusal(Message("errors/internal.crashed", fault=f"{fault!r:.200}"))
