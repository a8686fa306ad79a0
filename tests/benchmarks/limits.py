"""Time and peak memory up to the limits, and refusals beyond them. Each figure is from a new process (Linux)."""

import json
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from quantgui.files import project
from tests.benchmarks.common import Row, large

MEGAPIXELS = (2.4, 24, 240)
CAP_MB, CAP_SECONDS = 300, 5  # more address space than at the start, and processor time, for a refusal

# The first command loads the kernels. ru_maxrss would count the parent's memory too, so the peak is VmHWM.
CHILD = """
import json, re, resource, sys, time
from quantgui.cli import main

def megabytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6

first, second, caps = json.loads(sys.argv[1])
main(first)
if caps:
    resource.setrlimit(resource.RLIMIT_AS, (int(1e6 * (megabytes("VmSize") + caps[0])),) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time() + caps[1]),) * 2)
before, began, worked = megabytes("VmRSS"), time.perf_counter(), time.process_time()
status = main(second)
print(json.dumps([status, time.perf_counter() - began, time.process_time() - worked, megabytes("VmHWM") - before]))
"""


def measure(folder, words, caps=None):
    """(status, seconds, processor seconds, peak megabytes over the start, standard error) of `quantgui quantize`."""
    common = ["-k", "32", "-o", str(folder / "out.png"), "--overwrite"]
    jobs = [["quantize", str(folder / "small.jpg"), *common], ["quantize", *map(str, words), *common], caps]
    done = subprocess.run([sys.executable, "-c", CHILD, json.dumps(jobs)], capture_output=True, text=True, check=True)
    return *json.loads(done.stdout.splitlines()[-1]), done.stderr


def every_colour():
    values = np.arange(1 << 24, dtype="<u4")
    return values.view(np.uint8).reshape(4096, 4096, 4)[..., :3]


def too_large(folder):
    """Small files that claim, or unpack to, more than a limit."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    for side in (16_000, 2_000_000_000):
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
        file = folder / f"{side}.png"
        file.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b""))
        yield f"a PNG of {side:,} pixels a side", [file]

    Image.new("RGB", (8, 8)).save(folder / "big.jpg")
    data = bytearray((folder / "big.jpg").read_bytes())
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 20_000, 20_000)
    (folder / "big.jpg").write_bytes(data)
    yield "a JPEG of 400 MP", [folder / "big.jpg"]

    with zipfile.ZipFile(folder / "big.quantgui", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(project.MANIFEST, "{}")
        for index in range(project.MAX_UNPACKED // 10**8 + 1):
            archive.writestr(f"picture/{index}", bytes(10**8))
    yield "a project that unpacks to 1.7 GB", [folder / "big.quantgui"]

    (folder / "big.hex").write_text("".join(f"{value:06x}\n" for value in range(1_000_000)))
    yield "a palette of a million colours", [folder / "small.jpg", "--pick-from", folder / "big.hex"]


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Image.fromarray(large(0.5)[..., :3]).save(folder / "small.jpg")
        cases = [(f"A {size} MP JPEG", "in.jpg", lambda size=size: large(size)[..., :3]) for size in MEGAPIXELS]
        for title, file, make in [*cases, ("A PNG of all 16.7 million colours", "in.png", every_colour)]:
            image = Image.fromarray(make())
            image.save(folder / file, quality=90, compress_level=1)
            megapixels, image = image.width * image.height / 1e6, None
            status, seconds, worked, peak, said = measure(folder, [folder / file])
            figures = f"{seconds:.2f} s ({1000 * worked / megapixels:.0f} ms of processor a MP), "
            figures += f"{peak:,.0f} MB ({peak / megapixels:.1f} bytes a pixel)"
            yield Row(f"{title} to a PNG of 32 colours", "linear", said.strip() if status else figures)
        for title, words in too_large(folder):
            status, seconds, _, _, said = measure(folder, words, (CAP_MB, CAP_SECONDS))
            verdict = f"{1000 * seconds:.0f} ms" if status and "limit" in said else f"not refused: {said.strip()}"
            yield Row(f"Refusing {title}", f"within {CAP_MB} MB and {CAP_SECONDS} s", verdict)
