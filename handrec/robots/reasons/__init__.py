"""Why a card is worth playing, from what its seat can see.

A reason is a message whose arguments are the facts that it claims. It is given only if the position shows
them, so a card that no test fits has none.
"""
