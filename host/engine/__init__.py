"""What every game shares: moves, history and the journal."""
