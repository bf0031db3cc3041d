# Any class with fit and recall is a memory. With @memory it joins the Rule menus,
# in the Hopfield tab and in the experiments.
import numpy as np

from hebblab import Hopfield, memory
from hebblab.experiments import capacity


@memory
class Cubic:
    """Each pattern votes with the cube of its overlap, so the nearest one drowns the rest."""

    def fit(self, patterns):  # one in each row
        self.P = patterns

    def recall(self, x):
        return np.sign((self.P @ x) ** 3 @ self.P)


plot(capacity([Hopfield(), Cubic()], flips=[10], trials=3))
