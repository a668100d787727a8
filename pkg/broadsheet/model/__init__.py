"""The types that the stages hand to each other: content, then page, then document."""
