"""Scorekeeping."""
