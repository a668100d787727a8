"""Broadsheet converts PDFs to Markdown, with their columns and tables."""
