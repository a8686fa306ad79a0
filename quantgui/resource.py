"""Finds the icons, samples, lessons and manual, in a checkout and in an installed wheel alike."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """The path of a file or folder under `resources/`."""
    return _shipped("resources").joinpath(*parts)


def manual() -> Path:
    """The folder of the manual's pages."""
    return _shipped("docs")


def _shipped(name: str) -> Path:
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
