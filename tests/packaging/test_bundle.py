"""The parts of the standalone app that need no build. `run.py bundle` checks the built app itself."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numba
import PySide6
import pytest
from PIL import Image

from quantgui.resource import resource

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"


def load(name):
    return runpy.run_path(str(PACKAGING / f"{name}.py"))


def test_a_library_goes_with_the_last_file_that_needs_it():
    kept = {
        "PySide6/Qt/plugins/platforms/libqxcb.so": ["libQt6XcbQpa.so.6"],
        "PySide6/Qt/lib/libQt6XcbQpa.so.6": ["libxcb-cursor.so.0", "libfontconfig.so.1"],
        "libxcb-cursor.so.0": [],
        "libpython3.11.so.1.0": [],
        "llvmlite/binding/libllvmlite.so": [],
    }
    dropped = {
        "PySide6/Qt/plugins/platforms/libqvnc.so": ["libQt6Network.so.6", "libxcb-cursor.so.0"],
        "PySide6/Qt/lib/libQt6Network.so.6": [],
        "libfontconfig.so.1": ["libexpat.so.1"],
        "libexpat.so.1": [],
    }
    links = kept | dropped
    entries = [(name, name, "BINARY") for name in links] + [("libQt6Network.so.6", "elsewhere", "SYMLINK")]
    assert [entry[0] for entry in load("trim")["trimmed"](entries, links.get)] == list(kept)


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\plugins\imageformats\qsvg.dll", True),
        (r"PySide6\plugins\tls\qschannelbackend.dll", False),
        (r"PySide6\opengl32sw.dll", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", True),
        ("quantgui-0.1.0.dist-info/direct_url.json", False),  # it names the builder's folder
    ],
)
def test_each_system_keeps_what_shows_a_window(place, wanted):
    assert load("trim")["wanted"](place) is wanted


def test_licences_are_those_of_the_files_that_went_in(tmp_path):
    load("licences")["gather"]([numba.__file__, PySide6.__file__], tmp_path)
    assert "Redistribution" in (tmp_path / f"numba-{version('numba')}" / "LICENSE").read_text("utf-8")
    assert "LESSER GENERAL" in (tmp_path / "LGPL-3.txt").read_text("utf-8")
    assert list(tmp_path.glob("Python-*/LICENSE.txt")) and not list(tmp_path.glob("pytest*"))


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_names_the_app_wherever_it_is(tmp_path):
    app = tmp_path / "my $apps"
    app.mkdir()
    for file in (PACKAGING / "add-to-menu.sh", resource("quantgui.desktop"), resource("icons", "quantgui.png")):
        shutil.copy(file, app)
    subprocess.run([app / "add-to-menu.sh"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    lines = (tmp_path / "applications" / "quantgui.desktop").read_text().splitlines()
    assert [line for line in lines if line.startswith("Exec=")] == [rf'Exec="{tmp_path}/my \\$apps/quantgui" %f']
    assert (tmp_path / "icons/hicolor/512x512/apps/quantgui.png").is_file()


def test_it_runs_with_no_streams_as_a_windowed_program_does(tmp_path):
    code = """
import sys
sys.stdin = sys.stdout = sys.stderr = None
from quantgui.cli import main
from quantgui.gui.worker import explain
assert explain(ValueError()) and main(["--version"]) == 0 and main(["quantize", "absent.png", "-o", "out.png"]) == 1
sys.exit(main(["quantize", sys.argv[1], "-k", "4", "-o", "out.png", "--json"]))
"""
    assert subprocess.call([sys.executable, "-c", code, resource("samples", "ball.png")], cwd=tmp_path) == 0
    with Image.open(tmp_path / "out.png") as made:
        assert len(made.getcolors()) == 4
