"""What every game shares. Nothing here does I/O or knows a game."""
