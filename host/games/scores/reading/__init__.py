"""From the words of a game to the marks on its sheet."""
