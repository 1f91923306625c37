"""What Minibridge and bridge share: a declarer and a dummy, a target, claims and results."""

from handrec.engine import parts


def _wording() -> parts.WordingPart:
    from handrec.games.declaring.wording import DeclarerWording

    return DeclarerWording


def _teacher() -> parts.TeacherPart:
    from handrec.lessons.declaring import DeclaringTeacher

    return DeclaringTeacher


def _themes() -> parts.ThemesPart:
    from handrec.analysis.maxims import MAXIMS
    from handrec.analysis.themes import THEMES

    return (*THEMES, *MAXIMS)


DECLARING_PARTS = parts.GameParts(wording=_wording, teacher=_teacher, themes=_themes)
