"""Stands in for pyodide._package_loader in the page's shared Python, which installs nothing."""


class Folder:
    """Pyodide wants an object that it can turn into text. Importing pathlib would take longer."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __str__(self) -> str:
        return self.path


SITE_PACKAGES = Folder("/lib/python3.14/site-packages")
DSO_DIR = Folder("/usr/lib")


def init_loaded_packages() -> None:
    pass
