"""Records become pages, JSON and CSV. Nothing here decides a result."""
