"""The model written out, one format to a file."""
