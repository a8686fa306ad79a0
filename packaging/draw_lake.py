"""The main sample: a lake at dawn, in plum, rose and cream, so that the small bird's hues are its alone."""

import numpy as np
from draw_bird import FEET, bird
from drawing import Canvas, curve, fade, gradient, leaf, noise, oval, ramp, ribbon

WIDTH, HEIGHT, SHORE = 1440, 960, 540
SUN = (560, 318)
PERCH, BIRD_SCALE = (750, 612), 0.5
INK = "#17142f"


def lake() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    random = np.random.default_rng(7)
    _sky(canvas)
    _hills(canvas, random)
    _water(canvas, random)
    _perch(canvas)
    canvas.paste(bird(BIRD_SCALE), *(round(at - foot * BIRD_SCALE) for at, foot in zip(PERCH, FEET, strict=True)))
    _reeds(canvas, random)
    return canvas


def _sky(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    away = np.hypot((x - SUN[0]) / 2.5, (y - SUN[1] - 50) * 1.05)
    stops = {0: "#fcc8a4", 90: "#f8bba2", 180: "#eea8a0", 270: "#cf8ca0", 370: "#9c77a4", 520: "#554f8c"}
    canvas.wash(ramp(away, stops))
    for seed, level, depth, colour in ((1, 95, 75, "#f0b0ac"), (2, 185, 55, "#ffd2b8"), (5, 262, 36, "#dc949c")):
        wisps = noise(seed, x / 330, (y + x * 0.035) / 20 + noise(9, x / 150, y / 60) * 0.5, 5)
        canvas.wash(colour, 0.6 * fade(wisps, 0.08, 0.42) * np.exp(-(((y - level) / depth) ** 2)))
    from_sun = np.hypot(x - SUN[0], y - SUN[1])
    canvas.wash("#fff4d8", 0.9 * np.exp(-((from_sun / 82) ** 2)))
    canvas.fill(oval(*SUN, 58), "#fffef6", blur=1.2)
    gull = curve("-10,-3 -6,-6 -2,-4 0,0 2,-5 6,-7 11,-5")
    for left, top, size in ((770, 196, 1.1), (806, 178, 0.9), (826, 208, 0.8), (858, 188, 0.7), (884, 200, 0.55)):
        canvas.fill(ribbon(gull * size + (left, top), 0.2, 2.4 * size, 0.2), "#6b4f7e", 0.85)


def _pine(x: float, base: float, height: float, random: np.random.Generator) -> np.ndarray:
    tiers = np.linspace(0.06, 0.9, int(6 + height / 11))
    sides = []
    for side in (-1, 1):
        points = []
        for tier in tiers + random.uniform(-0.3, 0.3, len(tiers)) / len(tiers):
            reach = side * height * 0.19 * tier**0.85 * random.uniform(0.65, 1.2)
            points += [(reach * 0.25, tier - 0.6 / len(tiers)), (reach, tier + 0.02), (reach * 0.6, tier + 0.025)]
        sides.append([*points, (side * height * 0.012, 0.92), (side * height * 0.014, 1.08)])
    return np.array([(0, 0), *sides[0], *sides[1][::-1]]) * (1, height) + (x, base - height)


def _hills(canvas: Canvas, random: np.random.Generator) -> None:
    xs = np.arange(-20.0, WIDTH + 21)
    ridges = [  # x and y along the ridge, roughness, colours by the sun and far from it, the trees' height
        ("0,270 170,215 380,335 560,372 760,320 900,268 1060,172 1190,250 1290,222 1440,300", 26, "#d8949a #745e9a", 0),
        ("0,300 130,322 300,372 520,425 700,400 900,350 1010,372 1230,300 1440,345", 20, "#c48498 #62538f", 0),
        ("0,352 200,392 430,455 640,482 860,450 1120,408 1440,372", 13, "#a87494 #4e4680", 13),
        ("0,430 240,470 520,528 700,536 900,512 1150,474 1440,440", 8, "#a07296 #433e74", 30),
        ("0,530 860,560 960,541 1150,528 1440,500", 4, "#6e5485 #2c2a58", 74),
        ("0,496 160,516 330,538 420,548 480,600 1440,600", 4, "#43355f #1b1939", 170),
    ]
    for seed, (line, rough, colours, trees) in enumerate(ridges):
        knots = np.array([pair.split(",") for pair in line.split()], float)
        ys = np.interp(xs, *knots.T) + rough * noise(20 + seed, xs / 90, octaves=5)
        stops = dict(zip((60, 800), colours.split(), strict=True))
        layer = Canvas(WIDTH, SHORE)
        layer.fill(np.vstack([np.stack([xs, ys], axis=1), (WIDTH, 700), (0, 700)]), "#000")
        for x in random.uniform(-10, WIDTH + 10, 24000 // trees if trees else 0):
            base = float(np.interp(x, xs, ys))
            if base < SHORE:
                height = trees * random.uniform(0.4, 1.15) * min(1.25, 0.3 + (SHORE - base) / 36)
                layer.fill(_pine(x, base + 3, height, random), "#000")
        x, y = layer.x, layer.y
        layer.wash(ramp(np.hypot(x - SUN[0], y - SUN[1]), stops), inside=True)
        below = y - np.interp(x, xs, ys)
        if not trees:  # slopes that face the sun
            gullies = noise(40 + seed, (x + (y - 200) * np.tanh((x - SUN[0]) / 200) * 0.8) / 46, y / 120, 5)
            layer.wash("#f8c4b4", 0.2 * fade(gullies, 0.02, 0.1) * fade(below, 110, 0), inside=True)
        mist = ramp(abs(x - SUN[0]), {0: "#ffe9cc", 350: "#f0bcb4", 900: "#ac8cb2"})
        drift = noise(30 + seed, x / 240, y / 26)
        thickness = fade(below + 22 * drift, 0, 140) * 0.72 + fade(y + 12 * drift, 490, 560) * (0.6 - seed * 0.09)
        layer.wash(mist, thickness.clip(0, 0.9), inside=True)
        canvas.paste(layer)


def _water(canvas: Canvas, random: np.random.Generator) -> None:
    where = np.s_[SHORE:, :]
    x, near = canvas.x[where], canvas.y[where] - SHORE
    depth = 260 * np.log(near + 30)  # waves crowd together in the distance
    waves = noise(50, (x - 720) / (60 + near * 0.5), depth / 7, 3)
    mirrored = np.zeros_like(canvas.rgba[where])
    for smear in np.linspace(-1, 1, 9):
        rows = (SHORE - 1 - near + (waves * 0.085 + smear * 0.025) * near).clip(0, SHORE - 1)
        columns = (x + noise(51, x / 300, depth / 3.5, 2) * (2 + near * 0.06) + smear).clip(0, WIDTH - 1)
        mirrored += canvas.rgba[rows.round().astype(int), columns.round().astype(int)] / 9
    canvas.rgba[where] = mirrored
    # Water darkens towards the viewer. Multiplying keeps the sun's reflection warm, where a blend would grey it.
    steepness = near * 0.9 + abs(x - SUN[0] - 40) * 0.24
    canvas.rgba[SHORE:, :, :3] *= ramp(steepness, {0: "#fcf4f4", 220: "#fff4f6", 350: "#e0c0cc", 560: "#7c74a8"})
    drift = noise(52, canvas.x / 260, canvas.y / 12)
    canvas.wash("#ffe2cc", np.exp(-(((canvas.y - SHORE) / 15) ** 2)) * (0.3 + 0.3 * drift).clip(0))
    for _ in range(150):  # the sun's path
        down = random.uniform(8, 340)
        across = random.normal(SUN[0], 20 + down * 0.16)
        glint = oval(across, SHORE + down, random.uniform(6, 22) + down * 0.06, 0.4 + down * 0.003)
        canvas.fill(glint, "#fff8e4", random.uniform(0.3, 0.85))
    for _ in range(46):
        down = random.uniform(6, 260)
        canvas.fill(oval(random.uniform(0, WIDTH), SHORE + down, random.uniform(30, 110), 0.55), "#f6cfc4", 0.26)


def _perch(canvas: Canvas) -> None:
    foot = (948, 846)
    for radius, opacity in ((26, 0.6), (54, 0.45), (92, 0.32), (142, 0.2), (200, 0.1)):
        canvas.fill(ribbon(oval(*foot, radius, radius * 0.13), 0.5, 2.8, 0.5, 1.2, 0.5), "#ffe4d0", opacity)
    bough = curve("950,848 944,780 912,740 892,696 868,642 822,628 768,619 732,613 696,617 656,602")
    twig = curve("906,724 912,692 936,676 940,636 941,628 946,620 952,614")
    for spine, widths in (
        (bough, (23, 17, 12, 4)),
        (twig, (9, 5, 2)),
        (curve("706,613 690,623 678,633 660,635"), (5, 1)),
    ):
        outline = ribbon(spine, *widths)
        outline += noise(60, outline[:, 0] / 14, outline[:, 1] / 14)[:, None] * 1.4
        canvas.fill(outline, gradient(680, 660, 950, 840, "#4a3454", "#2a2040", INK))
        canvas.fill(ribbon(spine + np.array([-2, -2.5]) * widths[0] / 20, 0, 1.6, 1.6, 0), "#e9ac9c", 0.5)
    ys = np.arange(foot[1], HEIGHT + 4.0)
    xs = np.interp(2 * foot[1] - ys, bough[::-1, 1][-48:], bough[::-1, 0][-48:])
    xs += noise(61, ys / 5, octaves=2) * (ys - foot[1]) * 0.1
    half = 11 - (ys - foot[1]) / 40
    outline = np.vstack([np.stack([xs - half, ys], axis=1), np.stack([xs + half, ys], axis=1)[::-1]])
    canvas.fill(outline, INK, lambda x, y: 0.6 * fade(y, HEIGHT + 50, foot[1]), blur=0.8)


def _reeds(canvas: Canvas, random: np.random.Generator) -> None:
    for colour, count, spread, blur in (("#40355f", 20, 330, 0.9), (INK, 17, 250, 0.0)):
        for edge, inwards, tallest in ((-20, 1, 340), (WIDTH + 20, -1, 450)):
            for part in random.uniform(0, 1, count) ** 1.3:
                x, height = edge + inwards * part * spread, tallest * (1 - 0.62 * part) * random.uniform(0.6, 1.1)
                lean, top = inwards * random.uniform(-0.08, 0.26) * height, HEIGHT - height
                stem = curve(
                    (x, HEIGHT + 9), (x, top + height * 0.6), (x + lean * 0.4, top + height * 0.3), (x + lean, top)
                )
                kind = random.uniform()
                if kind < 0.3:
                    canvas.fill(ribbon(stem, 4.5, 3, 1), colour, blur=blur)
                    canvas.fill(ribbon(stem[18:23], 7, 11, 11, 11, 6), colour, blur=blur)
                elif kind < 0.55:
                    canvas.fill(ribbon(stem, 3.5, 1.2), colour, blur=blur)
                    for step in range(26):  # a plume
                        at = stem[-1] + (stem[-5] - stem[-1]) * step / 26
                        angle = -np.pi / 2 + inwards * random.uniform(0.1, 1.15)
                        canvas.fill(leaf(at[0], at[1], random.uniform(14, 30), 2, angle), colour, 0.8, blur)
                else:
                    canvas.fill(ribbon(stem, 8, 9, 6, 0), colour, blur=blur)
                start, reach = stem[random.integers(2, 12)], random.choice([-1, 1]) * random.uniform(0.2, 0.42) * height
                blade = np.array([(0, 0), (0.15, -0.7), (0.6, -1.05), (1, -random.uniform(0.6, 1.1))])
                canvas.fill(ribbon(curve(*(start + blade * (reach, abs(reach)))), 2, 8, 6, 0), colour, blur=blur)
