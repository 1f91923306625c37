"""The few things that decided a deal with a declarer, found in its play and told in order."""
