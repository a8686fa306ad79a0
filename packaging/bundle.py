"""Builds the standalone app in dist/, checks it, and packs it into one archive."""

import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from installed import ROOT, check

DIST, BUILD = ROOT / "dist", ROOT / "build"
APP, WORK = DIST / "quantgui", BUILD / "quantgui"
LINUX_FILES = ("resources/quantgui.desktop", "resources/icons/quantgui.png", "packaging/add-to-menu.sh")


def build() -> None:
    options: list[str | Path] = ["--noconfirm", "--clean", "--log-level=WARN", "--distpath", DIST, "--workpath", BUILD]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, ROOT / "packaging" / "quantgui.spec"], check=True)
    if sys.platform == "linux":  # Python's own only: `strip` can break the patched libraries that wheels hold
        pythons = [*APP.glob("_internal/libpython*"), *APP.glob("_internal/python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *pythons], check=True)
    shutil.copytree(WORK / "licences", APP / "licences")
    for name in ("LICENSE", *(LINUX_FILES if sys.platform == "linux" else ())):
        shutil.copy(ROOT / name, APP)


def try_out() -> None:
    """The tour is a program with the app's own code, so from the app's folder it finds what the app would."""
    windows = sys.platform == "win32"
    tour = Path(shutil.copy(WORK / ("tour.exe" if windows else "tour"), APP))
    try:
        with tempfile.TemporaryDirectory() as scratch:
            check(APP / ("quantgui-cli" if windows else "quantgui"), [tour], Path(scratch))
    finally:
        tour.unlink()


def pack() -> str:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = str(DIST / f"quantgui-{version('quantgui')}-{system}-{platform.machine().lower()}")
    # A zip made by Python would lose the links that the other two systems' apps hold.
    kind = "zip" if system == "windows" else "gztar"
    return shutil.make_archive(stem, kind, DIST, "quantgui.app" if system == "macos" else "quantgui")


if __name__ == "__main__":
    print("quantgui: building the app, which takes a few minutes", flush=True)
    build()
    try_out()
    print(f"quantgui: the app works, and is in {APP} and {pack()}")
