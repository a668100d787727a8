"""The objects of a file: decryption, filters, syntax and repair."""
