"""The routes for a player's own things: their profile, library, offers and tables."""
