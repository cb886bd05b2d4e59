"""Checking a tongue twister by its sounds."""
