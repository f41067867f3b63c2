"""One game being played: orders in, a log for each viewer out, undo, and the match file."""
