"""Text as wide as a terminal shows it, where a Japanese character takes two columns and an accent none."""

from collections.abc import Sequence


def width(text: str) -> int:
    if text.isascii():  # which spares `validate` the import
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def aligned(cells: Sequence[str], *, right: bool = False) -> list[str]:
    """Each cell as wide as the widest."""
    widest = max(map(width, cells))
    gaps = ((cell, " " * (widest - width(cell))) for cell in cells)
    return [gap + cell if right else cell + gap for cell, gap in gaps]
