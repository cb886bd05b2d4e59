"""From sound to words. It knows no game."""
