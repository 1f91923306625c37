"""What is marked on a duplicate board, by its number."""

from handrec.model.seating import NORTH, Seat, left_of


def board_dealer(number: int) -> Seat:
    return left_of(NORTH, number - 1)


def board_vulnerability(number: int) -> int:
    """It moves on one with each board, and one more with each round of four."""
    rounds, board = divmod(number - 1, 4)
    return (rounds + board) % 4
