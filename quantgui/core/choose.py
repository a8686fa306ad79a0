"""Choosing a document's palette."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from quantgui.core.colours import OPAQUE, VISIBLE, pack, unpack
from quantgui.core.document import Document
from quantgui.core.entries import all_used, colours_of
from quantgui.core.errors import QuantguiError
from quantgui.core.methods import METHODS
from quantgui.core.methods.method import Problem, Step
from quantgui.core.problem import pose
from quantgui.core.progress import Tick
from quantgui.core.spaces import SPACES

Watcher = Callable[[Problem, Step], None]


def choose(
    document: Document, tick: Tick, before: np.ndarray | None = None, watch: Watcher | None = None
) -> np.ndarray:
    """uint8 (K, 4), in no particular order. Given the palette `before`, it is a quick one that stays near that."""
    settings, alphas, space = document.settings, document.picture.alphas, SPACES[document.settings.space]
    fixed = _fixed_entries(document)
    free = settings.colors - len(fixed)
    if not free or not (alphas.soft or alphas.opaque):
        return unpack(fixed)

    locks = fixed[fixed >= VISIBLE]
    problem = pose(document, len(locks) + free, live=before is not None)
    if len(problem.bins.colours) <= problem.count:
        own = np.setdiff1d(problem.bins.colours, locks)
        if len(own) <= free:
            return unpack(np.concatenate([fixed, own]))

    if before is not None:
        start = pack(before)[(before[:, 3] > 0) & ~np.isin(pack(before), locks)]
        if len(start) == free:
            centres = space.features(np.concatenate([locks, start]), alphas.soft).T
            problem = replace(problem, start=centres.astype(np.float64))
    if watch:
        problem = replace(problem, watched=True)
    for step in METHODS[settings.method].learn(problem):
        tick(step.progress)
        if watch:
            watch(problem, step)

    chosen = colours_of(step.centres, problem.bins, space)[len(locks) :]
    chosen = np.resize(chosen if len(chosen) else problem.bins.colours, free)  # a method may have found too few
    if alphas.opaque and max(chosen.max(), fixed.max(initial=0)) < OPAQUE:
        chosen[chosen.argmax()] |= OPAQUE
    return unpack(all_used(np.concatenate([fixed, chosen]), len(fixed), problem.bins, space))


def _fixed_entries(document: Document) -> np.ndarray:
    """The locked colours, and a clear entry where the picture needs one."""
    settings, alphas = document.settings, document.picture.alphas
    fixed = pack(settings.locked.colors)
    visible = alphas.soft or alphas.opaque
    # One colour cannot be both clear and visible, and the visible pixels are the picture.
    if alphas.clear and 0 not in fixed and not (settings.colors == 1 and visible):
        fixed = np.concatenate([np.zeros(1, np.uint32), fixed])
    if len(fixed) > settings.colors:
        raise QuantguiError(f"{settings.colors} locked colours leave no room for this picture's transparent colour")
    return fixed
