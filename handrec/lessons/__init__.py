"""Deals that depend on one idea, with a line of play that shows it and a mistake that fails."""
