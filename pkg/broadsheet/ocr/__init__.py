"""Words from any OCR engine, and the picture they were read from, as the content of a page."""
