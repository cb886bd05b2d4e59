"""The evening: the lobby, shared commands and open questions."""
