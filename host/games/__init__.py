"""One folder a game: its rules, what it listens for, and what it says."""
