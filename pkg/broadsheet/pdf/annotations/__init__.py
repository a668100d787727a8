"""What lies over a page: links, form fields and notes."""
