"""Stands in for pyodide.webloop in the page's shared Python, which has no use for asyncio."""


def _initialize_event_loop() -> None:
    pass
