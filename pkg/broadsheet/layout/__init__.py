"""One page: lines, bands, columns, figures and reading order."""
