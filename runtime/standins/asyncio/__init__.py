"""Stands in for asyncio in the page's shared Python. Pyodide only looks up these two names."""


class InvalidStateError(Exception):
    pass


def get_event_loop() -> None:
    raise RuntimeError("Only the Python panel has an event loop.")
