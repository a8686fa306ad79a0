"""Ordered dithers. A pixel is a mix of up to three entries, and a tile of thresholds says which it shows.

The entries are chosen for a cell of like colours. Their shares are found for the pixel itself, so the tones between
them are as fine as the tile allows.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy import float32 as f32

from quantgui.core.dithers.grid import AXES, Grid
from quantgui.core.jit import inline, kernel, scramble

LEAD_ROWS = 0
SIDE = 64  # of a tile
CHROMA = 0.2  # what a squared error in chroma counts for, against one in luma
GRAIN = 0.04  # what the variance of a mix counts for, against its squared error
RIVALS = 16  # an entry mixes with some of this many nearest entries

Vector = tuple[f32, f32, f32]


def prepare(name: str, grid: Grid) -> Callable[..., None]:
    """A function that dithers a band's indices in place."""
    points = grid.points[grid.opaque] * np.sqrt([1, CHROMA, CHROMA], dtype=f32)
    gaps = sum((axis[:, None] - axis) ** 2 for axis in points.T)
    rivals = np.zeros((len(grid.points), min(RIVALS + 1, len(points))), np.uint8)
    rivals[grid.opaque] = grid.opaque[np.argsort(gaps, axis=1, kind="stable")[:, : RIVALS + 1]]
    # Threads fill it as they go, without a lock: a cell's partners depend on the cell alone.
    partners = np.zeros(grid.table.shape, np.uint32)
    tables = grid.entries, grid.points, grid.frame, grid.table, AXES, rivals, partners, thresholds(name)
    return lambda pixels, mask, strengths, left, top, out: _mix(pixels, mask, strengths, left, top, *tables, out)


@cache
def thresholds(name: str) -> np.ndarray:
    """float32 (SIDE, SIDE), spread evenly over -0.5..0.5."""
    ranks = np.tile(_bayer(), (SIDE // 8, SIDE // 8)) if name == "bayer" else _blue_noise()
    return ((ranks + 0.5) / (ranks.max() + 1) - 0.5).astype(f32)


def _bayer() -> np.ndarray:
    ranks = np.zeros((1, 1), int)
    for _ in range(3):
        ranks = np.block([[4 * ranks, 4 * ranks + 2], [4 * ranks + 3, 4 * ranks + 1]])
    return ranks


def _blue_noise() -> np.ndarray:
    """Each rank goes to the largest void so far, as in Ulichney's void-and-cluster method (1993).

    The energies are whole numbers, so that every machine makes the same tile.
    """
    offsets = np.minimum(np.arange(SIDE), SIDE - np.arange(SIDE)) ** 2
    squares = offsets[:, None] + offsets
    bump = np.rint(2**20 * (np.exp(-squares / 4.5) + 0.05 * np.exp(-squares / 40))).astype(np.int64)
    ranks = np.empty((SIDE, SIDE), np.int64)
    _fill_voids(np.tile(bump, (2, 2)), np.empty_like(ranks), ranks)
    return ranks


@kernel
def _fill_voids(bump: np.ndarray, energy: np.ndarray, ranks: np.ndarray) -> None:
    for place in range(SIDE * SIDE):
        energy[place // SIDE, place % SIDE] = scramble(place) >> np.uint64(49)  # or the points would form a lattice
    y = x = 0
    for rank in range(SIDE * SIDE):
        ranks[y, x], energy[y, x], least = rank, 1 << 48, 1 << 62
        for i in range(SIDE):
            line, added = energy[i], bump[SIDE + i - y, SIDE - x :]
            for j in range(SIDE):
                line[j] += added[j]
                least = min(least, line[j] << 12 | i * SIDE + j)
        y, x = (least & 4095) // SIDE, least % SIDE


@inline
def _cell(value: f32, frame: np.ndarray, axis: int) -> np.uint32:
    return np.uint32(min(max(np.int32((value - frame[0, axis]) * frame[1, axis]), 0), np.int32(frame[2, axis])))


@inline
def _from(points: np.ndarray, own: int, y: f32, u: f32, v: f32) -> Vector:
    return y - points[own, 0], u - points[own, 1], v - points[own, 2]


@inline
def _way(points: np.ndarray, own: int, other: int) -> Vector:
    return _from(points, own, points[other, 0], points[other, 1], points[other, 2])


@inline
def _dot(a: Vector, b: Vector) -> f32:
    return a[0] * b[0] + f32(CHROMA) * (a[1] * b[1] + a[2] * b[2])


@inline
def _shares(aim: Vector, second: Vector, third: Vector) -> tuple[f32, f32]:
    """The shares of two more entries whose mix with the first comes nearest to `aim`. All start at the first.

    The third takes only as much as leaves the mix where it should be on the way to the second.
    """
    zero, one, tiny = f32(0), f32(1), f32(1e-3)
    inverse, across = one / (_dot(second, second) + tiny), _dot(second, third)
    along, slant = _dot(aim, second) * inverse, across * inverse
    extra = (_dot(aim, third) - along * across) / (_dot(third, third) - slant * across + one)
    if slant * extra > along:
        extra = along / slant if slant > tiny else zero
    if along + (one - slant) * extra > one:
        extra = (one - along) / (one - slant) if slant < one - tiny else zero
    extra = min(max(extra, zero), one)
    return min(max(along - slant * extra, zero), one - extra), extra


@inline
def _partners(points: np.ndarray, own: int, rivals: np.ndarray, aim: Vector) -> np.uint32:
    """The second and third entry, a byte each, under a bit that marks them as known."""
    second, third, most = np.int64(own), np.int64(own), f32(0)
    for rival in rivals:
        way = _way(points, own, rival)
        length = _dot(way, way) + f32(1e-3)
        share = min(max(_dot(aim, way) / length, f32(0)), f32(1))
        gain = share * (f32(2) * _dot(aim, way) - share * length)
        gain = gain * gain * gain * gain / length  # a near entry is preferred, since a far one shows as specks
        if gain > most:
            second, most = np.int64(rival), gain
    first, least = _way(points, own, second), f32(1e30)
    for rival in rivals:  # the first rival is the entry itself, which stands for no third
        way = _way(points, own, rival)
        share, extra = _shares(aim, first, way)
        mix = (
            share * first[0] + extra * way[0],
            share * first[1] + extra * way[1],
            share * first[2] + extra * way[2],
        )
        variance = share * _dot(first, first) + extra * _dot(way, way) - _dot(mix, mix)
        cost = _dot(mix, mix) - f32(2) * _dot(mix, aim) + f32(GRAIN) * variance
        if cost < least - f32(0.25) and (rival != second or second == own):
            third, least = np.int64(rival), cost
    return np.uint32(1 << 16 | third << 8 | second)


@kernel
def _mix(
    pixels: np.ndarray,
    mask: np.ndarray,
    strengths: np.ndarray,
    left: int,
    top: int,
    entries: np.ndarray,
    points: np.ndarray,
    frame: np.ndarray,
    table: np.ndarray,
    axes: np.ndarray,
    rivals: np.ndarray,
    partners: np.ndarray,
    tile: np.ndarray,
    out: np.ndarray,
) -> None:
    half = f32(0.5)
    for row in range(len(out)):
        line, found, painted, limits = pixels[row], out[row], mask[min(row, len(mask) - 1)], tile[(top + row) % SIDE]
        for x in range(len(line)):
            colour, strength = line[x], strengths[painted[x]]
            if colour < 0xFF000000 or strength == 0 or colour == entries[found[x]]:
                continue
            r, g, b = f32(colour & 255), f32(colour >> 8 & 255), f32(colour >> 16 & 255)
            y = axes[0, 0] * r + axes[0, 1] * g + axes[0, 2] * b
            i, j, k = _cell(b - y, frame, 1), _cell(r - y, frame, 2), _cell(y, frame, 0)
            own, known = table[i, j, k], partners[i, j, k]
            if not known:
                my = frame[0, 0] + (f32(k) + half) / frame[1, 0]
                mu = frame[0, 1] + (f32(i) + half) / frame[1, 1]
                mv = frame[0, 2] + (f32(j) + half) / frame[1, 2]
                known = partners[i, j, k] = _partners(points, own, rivals[own], _from(points, own, my, mu, mv))
            second, third = np.uint8(known & 255), np.uint8(known >> 8 & 255)
            one, two = _way(points, own, second), _way(points, own, third)
            share, extra = _shares(_from(points, own, y, b - y, r - y), one, two)
            # Each entry takes a stretch of the thresholds, from dark to light, so the pattern runs on across a ramp.
            limit, rest = half + limits[(left + x) & SIDE - 1] * strength, f32(1) - share - extra
            start = rest * f32(one[0] > 0) + extra * f32(one[0] > two[0])
            other = rest * f32(two[0] > 0) + share * f32(two[0] >= one[0])
            index = second if (limit >= start) & (limit < start + share) else own
            found[x] = third if (limit >= other) & (limit < other + extra) else index
