"""Error diffusion, in rows that alternate direction: Floyd and Steinberg (1976), and Atkinson.

Atkinson passed on three quarters of the error, which burns out highlights and shadows. Here full strength passes on
all of it, so that brightness is kept.
"""

from collections.abc import Callable

import numpy as np
from numpy import float32 as f32

from quantgui.core.dithers.grid import AXES, Grid
from quantgui.core.jit import inline, kernel

LEAD_ROWS = 12  # a band starts this far above its first row, so that its error has built up and no seam shows
REACH = 0.75  # the largest error passed on, against the widest gap in the palette

# The shares for the next pixel and the one after; those below behind, below and below ahead; and two rows below.
SHARES = {
    "floyd-steinberg": np.array([7, 0, 3, 5, 1, 0], f32) / 16,
    "atkinson": np.ones(6, f32) / 6,
}


def prepare(name: str, grid: Grid) -> Callable[..., None]:
    """A function that dithers a band's indices in place."""
    points = grid.points[grid.opaque]
    # Without a limit, a colour that the palette cannot mix piles up error that then smears over its neighbours.
    reach = f32(REACH * _widest_gap(points) + 2)
    bounds = np.array([points.min(axis=0), points.max(axis=0)])

    def work(pixels: np.ndarray, mask: np.ndarray, strengths: np.ndarray, _: int, top: int, out: np.ndarray) -> None:
        errors = np.zeros((3, out.shape[1] + 2, 3), f32)
        tables = grid.entries, grid.points, grid.frame, grid.table, AXES, bounds, SHARES[name]
        _diffuse(pixels, mask, strengths, top, *tables, reach, errors, out)

    return work


def _widest_gap(points: np.ndarray) -> float:
    """The longest edge of the minimum spanning tree."""
    gaps = sum((axis[:, None] - axis) ** 2 for axis in points.T)
    to_tree, widest, joined = np.full(len(points), np.inf, f32), 0.0, 0
    for _ in range(len(points) - 1):
        gaps[:, joined] = to_tree[joined] = np.inf
        joined = int(np.minimum(to_tree, gaps[joined], out=to_tree).argmin())
        widest = max(widest, float(to_tree[joined]))
    return widest**0.5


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
    points: np.ndarray,
    frame: np.ndarray,
    table: np.ndarray,
    axes: np.ndarray,
    bounds: np.ndarray,
    shares: np.ndarray,
    reach: f32,
    errors: np.ndarray,
    out: np.ndarray,
) -> None:
    height, width = out.shape
    zero, one = f32(0), np.uint64(1)
    near, far, behind, under, ahead, deep = shares[0], shares[1], shares[2], shares[3], shares[4], shares[5]
    for row in range(height):
        line, found, painted = pixels[row], out[row], mask[min(row, len(mask) - 1)]
        here, below, lowest = errors[row % 3], errors[(row + 1) % 3], errors[(row + 2) % 3]
        step = 1 - 2 * ((top + row) & 1)
        y1 = u1 = v1 = y2 = u2 = v2 = zero  # the errors of the last two pixels
        last, back = line[0 if step > 0 else width - 1], np.uint64(0 if step > 0 else width + 1)
        for i in range(width):
            x = np.uint64(i if step > 0 else width - 1 - i)
            colour, strength, at = line[x], strengths[painted[x]], x + one
            ey = eu = ev = zero
            if colour >= 0xFF000000 and strength > 0 and (colour != last or colour != entries[found[x]]):
                r, g, b = f32(colour & 255), f32(colour >> 8 & 255), f32(colour >> 16 & 255)
                luma = axes[0, 0] * r + axes[0, 1] * g + axes[0, 2] * b
                y = _within(luma, bounds[0, 0], bounds[1, 0]) + here[at, 0] + far * y2 + near * y1
                u = _within(b - luma, bounds[0, 1], bounds[1, 1]) + here[at, 1] + far * u2 + near * u1
                v = _within(r - luma, bounds[0, 2], bounds[1, 2]) + here[at, 2] + far * v2 + near * v1
                index = found[x]
                if colour != entries[index]:
                    index = found[x] = table[
                        np.uint32(_within((u - frame[0, 1]) * frame[1, 1], zero, frame[2, 1])),
                        np.uint32(_within((v - frame[0, 2]) * frame[1, 2], zero, frame[2, 2])),
                        np.uint32(_within((y - frame[0, 0]) * frame[1, 0], zero, frame[2, 0])),
                    ]
                ey = _within(y - points[index, 0], -reach, reach) * strength
                eu = _within(u - points[index, 1], -reach, reach) * strength
                ev = _within(v - points[index, 2], -reach, reach) * strength
            below[back, 0] += behind * ey + under * y1 + ahead * y2
            below[back, 1] += behind * eu + under * u1 + ahead * u2
            below[back, 2] += behind * ev + under * v1 + ahead * v2
            lowest[at, 0], lowest[at, 1], lowest[at, 2] = deep * ey, deep * eu, deep * ev
            y1, u1, v1, y2, u2, v2, last, back = ey, eu, ev, y1, u1, v1, colour, at
        below[back, 0] += under * y1 + ahead * y2
        below[back, 1] += under * u1 + ahead * u2
        below[back, 2] += under * v1 + ahead * v2
