import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import quantgui
from quantgui import Palette, QuantguiError


@pytest.fixture
def mask():
    mask = np.zeros((256, 256), np.uint8)
    mask[40:80, 100:140] = 255
    return mask


@pytest.mark.parametrize("name", ["mask", "ignore"])
def test_a_mask_means_the_same_in_every_form(photo, mask, name):
    image, expected = Image.fromarray(mask), quantgui.quantize(photo, 6, **{name: mask}).palette
    clear = Image.merge("LA", [Image.new("L", image.size, 255), image])
    for form in (mask > 0, image, image.convert("1"), image.convert("RGB"), image.quantize(2), clear):
        assert np.array_equal(quantgui.quantize(photo, 6, **{name: form}).palette, expected)


@pytest.mark.parametrize("settings", [{}, {"width": 64, "dither": "bayer"}])
def test_a_project_never_holds_what_the_caller_did_later(tmp_path, photo, mask, settings):
    rgba, path, painted = np.array(Image.fromarray(photo).convert("RGBA")), tmp_path / "a.quantgui", mask.copy()
    result = quantgui.quantize(rgba, 6, mask=mask, **settings)
    mask[:] = 0
    result.save(path)
    rgba[:128, :, :3] = 0
    with pytest.raises(QuantguiError, match="has changed since"):
        result.save(path)
    result.save(tmp_path / "a.png")
    assert np.array_equal(quantgui.load_image(tmp_path / "a.png"), result.palette[result.indices])
    again = quantgui.quantize(path)
    assert np.array_equal(again.indices, result.indices)
    assert np.array_equal(again.document.mask.array(), painted)
    with pytest.raises(QuantguiError, match="no frame 1"):
        quantgui.quantize(path, frame=1)


def test_rgb_rows_are_opaque_colours():
    assert Palette([(1, 2, 3)] * 4).hex == ["#010203"] * 4


@pytest.mark.parametrize("rows", [["#fff"], [(300, 0, 0)], [(0.5, 0.5, 0.5)], [(1, 2, 3), (1, 2, 3, 4)], None])
def test_other_rows_are_refused(rows):
    with pytest.raises(QuantguiError, match="rows of RGB"):
        Palette(rows)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (quantgui.shared_palette, "a list of pictures"),
        (lambda photo: quantgui.error_curve(photo, 5), "counts must be a list"),
        (lambda photo: quantgui.error_curve(photo, ["a"]), "colors must be a whole number"),
        (lambda photo: quantgui.quantize(photo, mask=[[1], [1, 2]]), "a mask is a path"),
    ],
)
def test_bad_arguments_get_a_message(photo, call, message):
    with pytest.raises(QuantguiError, match=message):
        call(photo)


FORKING = """
import os, time, weakref, numpy, quantgui
picture = numpy.random.default_rng(0).integers(0, 256, (400, 400, 4), numpy.uint8)
expected = quantgui.quantize(picture).indices
if not os.fork():
    copy = picture.copy()
    same, held = numpy.array_equal(quantgui.quantize(copy).indices, expected), weakref.ref(copy)
    del copy
    for _ in range(500):
        if held() is not None:
            time.sleep(0.01)
    print(same, held() is None, flush=True)
    os._exit(0)
os.wait()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork by default")
def test_a_forked_process_gives_the_same_and_keeps_no_picture():
    assert subprocess.check_output([sys.executable, "-c", FORKING], text=True, timeout=200) == "True True\n"
