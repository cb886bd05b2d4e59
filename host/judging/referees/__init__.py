"""A referee judges the words of one timed turn. Built-in challenges and printed cards share them."""
