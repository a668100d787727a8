"""The whole document: furniture, paragraphs, headings, lists, notes and joined tables."""
