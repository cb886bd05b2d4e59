"""Which models there are, and fetching and converting them."""
