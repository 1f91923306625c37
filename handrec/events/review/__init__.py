"""“How did we do?”: one pair's or player's boards, and where each was won or lost."""
