"""Profiles: who a browser is, its devices, and all that is a player's."""
