"""What the models share: arrays, weights, verdicts, and the shape of a tab."""
