"""A small antialiased painter for the sample pictures. Colours are sRGB on 0..1, or hex text."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw, ImageFilter

SUPERSAMPLE = 4

Field = Callable[[np.ndarray, np.ndarray], np.ndarray]  # a colour or an opacity at each x, y


def rgb(colour: str) -> np.ndarray:
    return np.array(ImageColor.getrgb(colour)) / 255


def ramp(at: ArrayLike, stops: dict[Any, str]) -> np.ndarray:
    """The colours at positions along a gradient."""
    colours = np.array([rgb(colour) for colour in stops.values()])
    return np.stack([np.interp(np.asarray(at, float), list(stops), part) for part in colours.T], axis=-1)


def gradient(x0: float, y0: float, x1: float, y1: float, *colours: str) -> Field:
    """Evenly spaced colours from one point to another."""
    stops = dict(zip(np.linspace(0, (x1 - x0) ** 2 + (y1 - y0) ** 2, len(colours)), colours, strict=True))
    return lambda x, y: ramp((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0), stops)


def fade(at: ArrayLike, start: ArrayLike, end: ArrayLike) -> np.ndarray:
    """0 at `start`, easing to 1 at `end`."""
    part = np.clip(np.subtract(at, start) / np.subtract(end, start), 0, 1)
    return part * part * (3 - 2 * part)


def noise(seed: int, x: ArrayLike, y: ArrayLike = 0.0, octaves: int = 4) -> np.ndarray:
    """Smooth fractal noise on about -1..1, whose largest features are one unit wide."""
    grid = np.random.default_rng(seed).uniform(-1, 1, (256, 256))
    total = np.zeros(np.broadcast(x, y).shape)
    for octave in range(octaves):
        u, v = np.multiply(x, 2.03**octave) + 17.3 * octave, np.multiply(y, 2.03**octave) + 5.7 * octave
        i, j = np.floor(u).astype(int), np.floor(v).astype(int)
        across, down = fade(u, i, i + 1), fade(v, j, j + 1)
        for row, share in ((j, 1 - down), (j + 1, down)):
            total += (
                (grid[row % 256, i % 256] * (1 - across) + grid[row % 256, (i + 1) % 256] * across) * share / 2**octave
            )
    return total / 1.5


def curve(*parts: str | ArrayLike) -> np.ndarray:
    """Points along joined cubic Bezier curves: a start, then two handles and an end for each."""
    knots = np.array(re.findall(r"-?[\d.]+", parts[0]) if isinstance(parts[0], str) else parts, float).reshape(-1, 2)
    t = np.linspace(0, 1, 24, endpoint=False)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    return np.vstack([*(weights @ knots[i : i + 4] for i in range(0, len(knots) - 1, 3)), knots[-1:]])


def ribbon(spine: np.ndarray, *widths: float) -> np.ndarray:
    """The outline of a line whose width runs through `widths`."""
    along = np.gradient(spine, axis=0)
    normal = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    half = np.interp(np.linspace(0, 1, len(spine)), np.linspace(0, 1, len(widths)), widths)[:, None] / 2
    return np.vstack([spine + normal * half, (spine - normal * half)[::-1]])


def placed(points: np.ndarray, x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> np.ndarray:
    """Points scaled and turned clockwise (radians) about the origin, which then moves to x, y."""
    cos, sin = np.cos(angle) * scale, np.sin(angle) * scale
    return points @ np.array([[cos, sin], [-sin, cos]]) + (x, y)


def oval(x: float, y: float, across: float, down: float | None = None, angle: float = 0.0) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 120)
    return placed(np.stack([across * np.cos(turn), (down or across) * np.sin(turn)], axis=1), x, y, angle)


def leaf(x: float, y: float, length: float, width: float, angle: float) -> np.ndarray:
    """A pointed leaf, petal or feather that grows from x, y."""
    unit = curve("0,0 .2,-.7 .7,-.6 1,0 .7,.6 .2,.7 0,0")
    return placed(unit * (length, width), x, y, angle)


class Canvas:
    """Premultiplied RGBA, painted in drawing units of `scale` pixels."""

    def __init__(self, width: int, height: int, scale: float = 1.0) -> None:
        self.rgba = np.zeros((height, width, 4))
        self.scale = scale
        self.y, self.x = (np.indices((height, width)) + 0.5) / scale

    def wash(self, colour: str | np.ndarray, opacity: ArrayLike = 1.0, where: tuple = (), inside: bool = False) -> None:
        """Lay colour over everything, or with `inside` only over what is painted already."""
        part = self.rgba[where]
        cover = np.asarray(opacity)[..., None]
        paint = rgb(colour) if isinstance(colour, str) else colour
        part[..., :3] += ((paint * part[..., 3:] if inside else paint) - part[..., :3]) * cover
        if not inside:
            part[..., 3:] += (1 - part[..., 3:]) * cover

    def fill(
        self,
        outline: np.ndarray | str,
        colour: str | np.ndarray | Field,
        opacity: float | Field = 1.0,
        blur: float = 0.0,
        inside: bool = False,
    ) -> None:
        points = (curve(outline) if isinstance(outline, str) else outline) * self.scale
        margin = 3 * blur * self.scale + 2
        left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(points.max(axis=0) + margin, self.x.shape[::-1]).astype(int)
        if left >= right or top >= bottom:
            return
        large = Image.new("L", ((right - left) * SUPERSAMPLE, (bottom - top) * SUPERSAMPLE))
        ImageDraw.Draw(large).polygon(((points - (left, top)) * SUPERSAMPLE).ravel().tolist(), 255)
        cover = np.asarray(large.reduce(SUPERSAMPLE).filter(ImageFilter.GaussianBlur(blur * self.scale))) / 255
        where = np.s_[top:bottom, left:right]
        x, y = self.x[where], self.y[where]
        strength = opacity(x, y) if callable(opacity) else opacity
        self.wash(colour(x, y) if callable(colour) else colour, cover * strength, where, inside)

    def paste(self, other: "Canvas", left: int = 0, top: int = 0) -> None:
        part = self.rgba[top : top + other.x.shape[0], left : left + other.x.shape[1]]
        part[:] = other.rgba + part * (1 - other.rgba[..., 3:])

    def image(self, grain: float = 0.0) -> Image.Image:
        """RGB, or RGBA if anything shows through. `grain` is in levels."""
        alpha = self.rgba[..., 3:]
        colour = self.rgba[..., :3] / np.maximum(alpha, 1e-9) * 255
        colour += np.random.default_rng(0).normal(0, grain, alpha.shape)
        levels = np.dstack([colour, alpha * 255]).round().clip(0, 255).astype(np.uint8)
        levels[levels[..., 3] == 0] = 0
        return Image.fromarray(levels[..., :3] if levels[..., 3].min() == 255 else levels)
