"""What the page can ask of Python. exchange.py is the door, and facts.py describes it to the build.

The page holds all the state, so a worker can be replaced at any moment and nothing is lost.
"""
