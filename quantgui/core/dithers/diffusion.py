"""Error diffusion, in rows that alternate direction: Floyd and Steinberg (1976), and Atkinson.

Atkinson passed on three quarters of the error, which burns out highlights and shadows. Here full strength passes on
all the error in luma, so that brightness is kept. Three things hold the grain down:
error is limited by the gaps around its entry, error in chroma leaks, and texture passes on less.
"""

from collections.abc import Callable

import numpy as np
from numpy import float32 as f32

from quantgui.core.dithers.grid import AXES, Grid
from quantgui.core.jit import inline, kernel

LEAD_ROWS = 8  # a band starts this far above its first row, so that its error has built up and no seam shows
REACH = 0.7  # the largest error passed on, against the gaps around its entry; more would smear
CHROMA_KEPT = 0.9
TEXTURE_LOSS = 0.3  # the most of its error that a pixel drops for differing from its neighbour
COARSE = 64  # levels; across wider gaps texture drops less and less, since tones there come from the dither alone

# The shares for the next pixel and the one after; those below behind, below and below ahead; and two rows below.
SHARES = {
    "floyd-steinberg": np.array([7, 0, 3, 5, 1, 0], f32) / 16,
    "atkinson": np.ones(6, f32) / 6,
}


def prepare(name: str, grid: Grid) -> Callable[..., None]:
    """A function that dithers a band's indices in place."""
    points = grid.points[grid.opaque]
    gaps = np.sqrt(np.sort(sum((axis[:, None] - axis) ** 2 for axis in points.T), axis=1)[:, 1:4].mean(axis=1))
    ranked = points[:, 0].argsort()
    steps = np.pad(np.diff(points[ranked, 0]), 1)
    gaps[ranked] = np.maximum(gaps[ranked], np.maximum(steps[:-1], steps[1:]))
    gaps += 2
    # For each entry: its point, its reach, the loss for a level of difference, and the most loss.
    facts = np.zeros((len(grid.points), 6), f32)
    loss = TEXTURE_LOSS * np.minimum(COARSE / gaps, 1) ** 2
    facts[grid.opaque] = np.column_stack([points, REACH * gaps, 13 * loss / gaps, loss])
    tables = grid.entries, facts, grid.frame, grid.table, AXES, np.array([points.min(0), points.max(0)]), SHARES[name]

    def work(pixels: np.ndarray, mask: np.ndarray, strengths: np.ndarray, _: int, top: int, out: np.ndarray) -> None:
        _diffuse(pixels, mask, strengths, top, *tables, np.zeros((13, out.shape[1] + 2), f32), out)

    return work


@inline
def _within(value: f32, low: f32, high: f32) -> f32:
    value = value if value > low else low
    return value if value < high else high


@kernel
def _diffuse(
    pixels: np.ndarray,
    mask: np.ndarray,
    strengths: np.ndarray,
    top: int,
    entries: np.ndarray,
    facts: np.ndarray,
    frame: np.ndarray,
    table: np.ndarray,
    axes: np.ndarray,
    bounds: np.ndarray,
    shares: np.ndarray,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """`scratch` has three rows each for targets and the errors of the last two rows, then for colours, then texture.

    Only what must wait for the pixel before is in the inner loop. The rest goes first, a row at a time, and vectorises.
    """
    height, width = out.shape
    zero, one = f32(0), np.uint64(1)
    near, far, behind, under, ahead, deep = shares[0], shares[1], shares[2], shares[3], shares[4], shares[5]
    red, green, blue = axes[0, 0], axes[0, 1], axes[0, 2]
    low, fine, last = (frame[0, 0], frame[0, 1], frame[0, 2]), frame[1], frame[2]
    fy, fu, fv, ly, lu, lv = fine[0], fine[1], fine[2], last[0], last[1], last[2]
    ys, us, vs, lumas, blues, reds, texture = (
        scratch[0],
        scratch[1],
        scratch[2],
        scratch[9],
        scratch[10],
        scratch[11],
        scratch[12],
    )
    for row in range(height):
        line, found, painted = pixels[row], out[row], mask[min(row, len(mask) - 1)]
        forward, newer = (top + row) % 2 == 0, 3 + 3 * (row & 1)
        for x in range(width):
            r, g, b = (
                f32(np.int32(line[x] & 255)),
                f32(np.int32(line[x] >> 8 & 255)),
                f32(np.int32(line[x] >> 16 & 255)),
            )
            luma = red * r + green * g + blue * b
            lumas[x], blues[x], reds[x] = luma, b - luma, r - luma
        for x in range(width - 1):  # what lies under a clear neighbour has no say
            texture[x + 1] = abs(lumas[x + 1] - lumas[x]) if line[x] >= 0xFF000000 else zero
        left, right = (behind, ahead) if forward else (ahead, behind)
        for axis in range(3):
            target, own, above, older = (
                scratch[axis],
                scratch[9 + axis],
                scratch[9 - newer + axis],
                scratch[newer + axis],
            )
            least, most = bounds[0, axis], bounds[1, axis]
            for x in range(width):
                carried = left * above[x] + under * above[x + 1] + right * above[x + 2] + deep * older[x + 1]
                target[x] = _within(own[x], least, most) + carried

        eys, eus, evs = scratch[newer], scratch[newer + 1], scratch[newer + 2]
        y1 = u1 = v1 = y2 = u2 = v2 = zero  # the errors of the last two pixels
        before = line[0 if forward else width - 1]
        for i in range(width):
            at = np.uint64(i if forward else width - 1 - i)
            colour, strength, index = line[at], strengths[painted[at]], found[at]
            y, u, v = ys[at] + far * y2 + near * y1, us[at] + far * u2 + near * u1, vs[at] + far * v2 + near * v1
            if colour < 0xFF000000 or strength == 0:
                strength = zero
            elif colour != entries[index]:
                index = found[at] = table[
                    np.uint32(_within((u - low[1]) * fu, zero, lu)),
                    np.uint32(_within((v - low[2]) * fv, zero, lv)),
                    np.uint32(_within((y - low[0]) * fy, zero, ly)),
                ]
            elif colour == before:  # a flat area of an entry's own colour takes up the error that reaches it
                strength = zero
            reach = facts[index, 3]
            strength -= strength * _within(texture[at] * facts[index, 4], zero, facts[index, 5])
            y2, u2, v2, before = y1, u1, v1, colour
            y1 = eys[at + one] = _within(y - facts[index, 0], -reach, reach) * strength
            u1 = eus[at + one] = _within(u - facts[index, 1], -reach, reach) * (strength * f32(CHROMA_KEPT))
            v1 = evs[at + one] = _within(v - facts[index, 2], -reach, reach) * (strength * f32(CHROMA_KEPT))
