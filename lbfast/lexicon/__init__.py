"""Word lists: reading, spelling, encoding and saving. Import `Lexicon` from `lbfast`."""
