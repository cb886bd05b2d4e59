"""Play through a microphone and a speaker."""
