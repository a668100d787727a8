"""From recorded runs of glyphs to words."""
