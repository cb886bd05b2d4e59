"""Pass-Out."""
