"""How the quick robot plays with a dummy in view: it weighs the reasons for and against each card."""
