import tracemalloc

import numpy as np
import pytest
from PIL import Image

from quantgui import load_image
from quantgui.core.progress import Cancelled
from quantgui.files.batch import Batch, run


def grey(path, level):
    path.parent.mkdir(exist_ok=True)
    Image.new("L", (4, 4), level).save(path)
    return path


def levels(outcomes):
    return [int(load_image(outcome.output)[0, 0, 0]) for outcome in outcomes]


def test_two_inputs_never_write_one_output(tmp_path):
    names = ["a/x.png", "a/x.bmp", "b/X.png", "b/x-2.png", "a/é.png", "b/e\u0301.png"]
    outcomes = run(Batch([grey(tmp_path / name, level) for level, name in enumerate(names)], tmp_path / "out"))
    assert levels(outcomes) == list(range(6))
    assert [outcome.output.stem for outcome in outcomes[:4]] == ["x", "x-2", "X-3", "x-2-2"]


def test_an_output_never_replaces_another_input(tmp_path):
    files = [grey(tmp_path / "x.bmp", 1), grey(tmp_path / "x.png", 2)]
    assert [bool(outcome.error) for outcome in run(Batch(files, tmp_path))] == [False, True]
    assert levels(run(Batch(files, tmp_path, overwrite=True))) == [1, 2]


def test_one_bad_file_does_not_stop_the_rest(tmp_path):
    for name in "ac":
        grey(tmp_path / "in" / f"{name}.png", 5)
    for name in ("b.png", "._a.png", "notes.txt"):
        (tmp_path / "in" / name).write_text("text")
    outcomes = run(Batch([tmp_path / "in"], tmp_path / "out", shared=True))
    assert ["b.png" in outcome.error for outcome in outcomes] == [False, True, False]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.png", "c.png"]


def test_progress_rises_and_a_tick_cancels(tmp_path):
    seen = []

    def tick(done):
        seen.append(done)
        if done >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        run(Batch([grey(tmp_path / f"{level}.png", level) for level in range(4)], tmp_path / "out"), tick)
    assert seen == sorted(seen)
    assert len(list((tmp_path / "out").iterdir())) == 2


@pytest.mark.parametrize("shared", [False, True])
def test_memory_does_not_grow_with_the_number_of_files(tmp_path, photo, shared):
    files = [tmp_path / f"{index}.bmp" for index in range(24)]
    for index, file in enumerate(files):
        Image.fromarray(np.roll(photo, index)).save(file)
    peaks = []
    for count in (3, 3, 24):
        tracemalloc.start()
        run(Batch(files[:count], tmp_path / "out", shared=shared, overwrite=True))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]
