"""The examples in README.md and docs/ run.

A page's `python` blocks and `quantgui` commands run in order, in a folder with the files that `folder` makes. Other
commands, which install, test or open the window, are only checked for naming scripts and modules that exist.
"""

import importlib.util
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import quantgui
from quantgui.cli import COMMANDS, main
from quantgui.core.settings import PARAMETERS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LAUNCHER = r"^(quantgui|python3? (-m quantgui|packaging/run\.py))\b"


def blocks(page):
    return re.findall(r"(?ms)^```(python|sh|bash|shell|console)\n(.*?)^```", page.read_text("utf-8"))


@pytest.fixture
def folder(tmp_path, monkeypatch, photo):
    monkeypatch.chdir(tmp_path)
    Path("frames").mkdir()
    for name in ("photo.jpg", "in.png", "page.jpg", "frames/1.png", "frames/2.png"):
        Image.fromarray(photo).save(name)
    Image.fromarray(photo[..., 0]).save("mask.png")
    quantgui.save_palette("threads.gpl", np.random.default_rng(0).integers(256, size=(200, 3), dtype=np.uint8))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_run(page, folder):
    names = {"quantgui": quantgui, "np": np}
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
            continue
        for line in text.replace("\\\n", " ").splitlines():
            command, ours = re.subn(LAUNCHER, "", line.removeprefix("$ "))
            words = shlex.split(command, comments=True)
            if ours and words and words[0] in COMMANDS:
                words = [str(ROOT / word) if word.startswith("resources/") else word for word in words]
                assert main(words) == 0, line
            for script in re.findall(r"\b(?:packaging|tests)/\S+\.py", line):
                assert (ROOT / script).is_file(), line
            for module in re.findall(r"-m ((?:tests|quantgui)\S*)", line):
                assert importlib.util.find_spec(module), line


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_reference_has_every_setting_and_choice(name):
    text, declared = (ROOT / "docs/reference.md").read_text("utf-8"), PARAMETERS[name]
    ids = [] if declared.convert else declared.choices or []
    assert [word for word in (name, *ids) if f"`{word}`" not in text] == []
