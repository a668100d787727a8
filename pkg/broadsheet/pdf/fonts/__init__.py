"""Character codes to text and widths."""
