"""The Hamming network."""
