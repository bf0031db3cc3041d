"""The Hopfield network."""
