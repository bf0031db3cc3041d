"""The modern Hopfield network. It is a choice of rule in the Hopfield tab."""
