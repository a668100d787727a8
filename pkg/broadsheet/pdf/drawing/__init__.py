"""Content streams, run into a recording, and the graphics in it."""
