"""Building a challenge from the words of a printed card. Its grammar and subjects are in content/printed."""
