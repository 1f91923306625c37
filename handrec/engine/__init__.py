"""The replay: trick play, partly known hands, one deal and a match. It knows no format and no one game."""
