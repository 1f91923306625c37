"""The themes of Spades. None needs the solver."""
