"""Bytes to words, rules, fills, images, links and fields. The only importer of pypdf."""
