"""Card text: from the game's regular English to typed effects."""
