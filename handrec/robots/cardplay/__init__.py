"""How the quick robot plays with a dummy in view: it weighs the features for and against each card."""
