"""The steps behind `build.py`. They use the standard library only."""
