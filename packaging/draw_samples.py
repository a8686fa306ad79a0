"""Draws resources/samples and the app's icon. The same libraries always give the same bytes."""

from pathlib import Path

import draw_lessons as lessons
import numpy as np
from draw_lake import lake
from drawing import Canvas, curve, gradient, oval, placed

RESOURCES = Path(__file__).resolve().parents[1] / "resources"


def icon() -> Canvas:
    """A Q: a ring of grey swatches, with a stroke of amber paint for its tail."""
    canvas = Canvas(512, 512)
    turn = np.linspace(0, 2 * np.pi, 720)
    circle = np.stack([np.cos(turn), np.sin(turn)], axis=1)
    canvas.fill(256 + 240 * np.sign(circle) * abs(circle) ** 0.4, gradient(0, 0, 0, 512, "#3a3b42", "#1d1e22"))
    greys = ["#70727c", "#8c8e98", "#aaacb4", "#c8c9cf", "#e2e3e6", "#f8f8f9"]
    for index, grey in enumerate(greys):
        start = np.radians(66 + 53 * index)
        outer, inner = (np.linspace(start + 4 / r, start + np.radians(53) - 4 / r, 40) for r in (156, 90))
        arcs = [r * np.stack([np.cos(arc), np.sin(arc)], axis=1) for r, arc in ((156, outer), (90, inner[::-1]))]
        canvas.fill(placed(np.vstack(arcs), 250, 250), grey)
    tail = curve("0,-50 70,-50 120,-8 232,-8 160,44 70,50 0,50")
    canvas.fill(placed(np.vstack([tail, oval(0, 0, 50)[30:90]]), 250, 250, np.pi / 4), "#f2a33c")
    return canvas


def main() -> None:
    pictures = {
        "samples/kingfisher.png": lake().image(grain=0.9),
        "samples/butterfly.jpg": lessons.butterfly().image(grain=1.5),
        "samples/fish.jpg": lessons.fish().image(grain=1.5),
        "samples/balloons.jpg": lessons.balloons().image(grain=1.5),
        "samples/page.jpg": lessons.page().image(grain=2.5),
        "samples/page-ink.png": lessons.page_ink().point(lambda level: 255 * (level >= 128)),
        "samples/ball.png": lessons.ball().image(),
        "samples/cyan-magenta.png": lessons.cyan_magenta(),
        "samples/jellyfish.png": lessons.jellyfish().image(),
        "icons/quantgui.png": icon().image(),
    }
    for name, picture in pictures.items():
        path = RESOURCES / name
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True, **({"quality": 92, "subsampling": 0} if path.suffix == ".jpg" else {}))


if __name__ == "__main__":
    main()
