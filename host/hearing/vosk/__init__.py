"""The recogniser for small computers."""
