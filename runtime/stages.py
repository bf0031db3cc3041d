"""Runs inside Pyodide at build time. Each pack holds whatever its function here imports."""

from importlib import import_module
from io import BytesIO


def load(names: str) -> None:
    for name in names.split():
        import_module(name)


def first_screen() -> None:
    """Only numpy's core is there yet."""
    import_module("hebblab.bridge.facts").first_screen()
    load("encodings.utf_8_sig encodings.utf_16 encodings.utf_32")


def other_tabs() -> None:
    load(" ".join(import_module("hebblab.bridge.facts").other_tabs()))
    load("numpy.random numpy.ma netpbmfile unicodedata")
    load("encodings.cp437 encodings.utf_32_le encodings.latin_1")


def workbooks() -> None:
    """Write a workbook and read it, since openpyxl imports some parts only as it works."""
    file = BytesIO()
    import_module("openpyxl").Workbook().save(file)
    import_module("hebblab.files.readers.workbook").to_text(file.getvalue())


def facts() -> str:
    """What the page must know before Python is ready."""
    return import_module("hebblab.bridge.facts").facts()
