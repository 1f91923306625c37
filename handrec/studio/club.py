"""A club's results: the ranking, and one pair's review."""

from handrec.batch.judging import OutcomeOrProblem
from handrec.commands.reviewing import Evening
from handrec.files.defaults import NO_DEFAULTS
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.studio import asked, files, progress

_MOST_FILES = 20


def _evening(request: asked.Request) -> Evening:
    """`files` lists them as `open` takes one, since the hands often come apart from the scores."""
    given = request.get("files")
    is_list = isinstance(given, list) and all(isinstance(each, dict) for each in given)
    if not given or not is_list or len(given) > _MOST_FILES:
        raise RequestError(Message("studio/lesson.not_files", most=_MOST_FILES))
    return Evening([files.given(each) for each in given], NO_DEFAULTS)


def _judged(evening: Evening) -> list[OutcomeOrProblem]:
    return [each for deal in evening.deals for each in deal.judged]


def ranking(request: asked.Request) -> asked.Reply:
    """With those who can be reviewed. Each has the fields that ask for it."""
    evening = _evening(request)
    judged = _judged(evening)
    first = files.readable(judged)[0]
    pairs = [
        {"pair": each.label, "said": str(Message("studio/lesson.pair", label=each.label, names=each.names))}
        for each in evening.pairs()
    ]
    return {
        "name": f"{files.file_stem(first.deal)}-results.html",
        "text": evening.scoring.as_html(judged),
        "notes": files.problem_notes(judged),
        "entries": pairs or [{"player": name, "said": name} for name in evening.players()],
    }


def review(request: asked.Request) -> asked.Reply:
    evening, pair, player = (
        _evening(request),
        asked.text(request, "pair", ""),
        asked.text(request, "player", ""),
    )
    found = evening.review(pair or None, player or None)
    found.work(progress.begin(found.steps))
    return {"name": f"review-{files.stem_of(pair or player)}.html", "text": found.layout().written("html")}


OPS: dict[str, asked.Op] = {"club-ranking": ranking, "club-review": review}
