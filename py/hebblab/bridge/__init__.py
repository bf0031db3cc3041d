"""What the page can ask of Python. A request named "hopfield.run" calls `hopfield.run` here.

The page holds all the state, so a worker can be replaced at any moment and nothing is lost.
"""
