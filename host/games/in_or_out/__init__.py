"""In or Out."""
