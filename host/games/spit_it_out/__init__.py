"""Spit It Out."""
