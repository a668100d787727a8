"""One page: ruled grids, whitespace tables and their cells."""
