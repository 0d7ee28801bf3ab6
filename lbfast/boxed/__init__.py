"""Letter Boxed. Import its functions from `lbfast`."""
