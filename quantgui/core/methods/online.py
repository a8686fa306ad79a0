"""Competitive learning, one sample at a time."""

from collections.abc import Iterator

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32

from quantgui.core.jit import kernel, spans
from quantgui.core.lloyd import tally
from quantgui.core.magnitudes.magnitude import Rule, Unit
from quantgui.core.methods.method import Problem, Step
from quantgui.core.nearest import distances, nearest

PARAMETERS = ("rate_start", "rate_end", "cycles", "settle", "seed")
LEAST_CYCLE = 4096  # samples; a tiny picture's pixels are shown more than once a cycle
CHECKS = 8  # times a cycle that progress is reported and settling is judged
SETTLED = 0.15  # units have settled when they move less than this share of their mean error between two checks
MEMORY = 0.01  # weight of the newest sample in a unit's running means
WARM_RATE = 0.004  # during a stroke; low, so that the picture holds still
LEAST_MAGNITUDE = 1e-6  # a unit at zero would win every sample
FAR = 0x7F000000
ERROR, WINS, AWAY, VALUE, GIVEN = *map(int, Unit), len(Unit)  # GIVEN is the row set from outside the loop


def train(problem: Problem, rivals: int, rule: Rule) -> Iterator[Step]:
    """The `rivals` nearest units compete for each sample, and the least magnitude times distance wins."""
    settings, samples = problem.settings, problem.samples
    random = np.random.default_rng(settings.seed)
    values = np.ones(len(samples.weights), f32) if problem.values is None else problem.values
    points = np.column_stack([*samples.features, np.atleast_2d(values)[0]])
    pool = _in_proportion(samples.weights)
    if problem.start is None:
        odds = problem.bins.weights.astype(np.float64)
        chosen = random.choice(len(odds), problem.count, len(odds) < problem.count, odds / odds.sum())
        centres = problem.bins.features.T[chosen]
        first_rate, last_rate, cycles = settings.rate_start, settings.rate_end, settings.cycles
    else:
        centres, first_rate, last_rate, cycles = problem.start, WARM_RATE, WARM_RATE / 4, 1
    units = np.array(problem.constrained(centres.astype(np.float64)).T, f32, order="C")
    mean = np.average(problem.bins.features, axis=1, weights=problem.bins.weights).astype(f32)
    row = rule if isinstance(rule, Unit) and settings.update == "sample" else GIVEN
    statistics = _statistics(problem, units, values, mean, rule)
    yield Step(units.T.copy(), 0, statistics[row].copy())

    total, done = cycles * len(pool), 0
    decay = (last_rate / first_rate) ** (1 / total)
    keys = np.empty(problem.count, i32)
    for cycle in range(cycles):
        if cycle and settings.update == "epoch":
            statistics = _statistics(problem, units, values, mean, rule)
        order = random.permutation(pool)
        for span in spans(len(order), -(-len(order) // CHECKS)):
            before = units.copy()
            _train(
                points.take(order[span], axis=0), (0,) * len(units), units, statistics, int(row), mean, keys,
                min(rivals, problem.count), len(problem.pinned), problem.spherical, first_rate * decay**done, decay,
            )  # fmt: skip
            done += span.stop - span.start
            yield Step(units.T.copy(), done / total, statistics[row].copy())
            if settings.settle and np.linalg.norm(units - before, axis=0).mean() < SETTLED * statistics[ERROR].mean():
                return


def _in_proportion(weights: np.ndarray) -> np.ndarray:
    """Sample indices, each as often as its weight deserves: once each where the weights are equal."""
    size = max(len(weights), LEAST_CYCLE)
    edges = np.cumsum(weights, dtype=np.float64)
    counts = np.diff(np.rint(edges * (size / edges[-1])).astype(np.int64), prepend=0)
    return np.repeat(np.arange(len(weights)), counts)


def _statistics(problem: Problem, units: np.ndarray, values: np.ndarray, mean: np.ndarray, rule: Rule) -> np.ndarray:
    """Each unit's statistics over the samples nearest to it, and the magnitudes that follow."""
    samples = problem.samples
    keys = nearest(samples.features, units.T)
    measures = np.array([values, np.sqrt(distances(keys))])
    cells = tally(measures, samples.weights, keys, np.tile(measures.mean(axis=1), (problem.count, 1)))
    statistics = np.ones((GIVEN + 1, problem.count), f32)
    statistics[[VALUE, ERROR]] = cells.means.T
    statistics[AWAY] = np.linalg.norm(units.T - mean, axis=1)
    statistics[GIVEN] = statistics[rule] if isinstance(rule, Unit) else rule(statistics)
    return statistics


@kernel
def _train(
    points: np.ndarray,
    axes: tuple[int, ...],
    units: np.ndarray,
    statistics: np.ndarray,
    row: int,
    mean: np.ndarray,
    keys: np.ndarray,
    rivals: int,
    pinned: int,
    spherical: bool,
    rate: float,
    decay: float,
) -> None:
    """A point is a sample's features and then its value. A key is a squared distance with a unit as its low byte."""
    for t in range(len(points)):
        for k in range(len(keys)):
            distance = f32(0)
            for axis in range(len(axes)):
                offset = points[t, axis] - units[axis, k]
                distance += offset * offset
            keys[k] = f32(distance).view(i32) & -256 | k

        winner, least, error, passed = 0, f32(np.inf), f32(0), np.uint32(0)
        for _ in range(rivals):
            gap = np.uint32(FAR)  # keys already passed wrap round to the top
            for k in range(len(keys)):
                gap = min(gap, np.uint32(keys[k] - passed))
            key = i32(passed + gap)
            passed = np.uint32(key + 1)
            distance = np.sqrt(i32(key & -256).view(f32))
            score = max(statistics[row, key & 255], f32(LEAST_MAGNITUDE)) * distance
            if score < least:
                winner, least, error = key & 255, score, distance

        if winner >= pinned:
            length = f32(0)
            for axis in range(len(axes)):
                units[axis, winner] += f32(rate) * (points[t, axis] - units[axis, winner])
                length += units[axis, winner] * units[axis, winner]
            if spherical:
                for axis in range(len(axes)):
                    units[axis, winner] /= np.sqrt(length + f32(1e-30))
        away = f32(0)
        for axis in range(len(axes)):
            away += (units[axis, winner] - mean[axis]) * (units[axis, winner] - mean[axis])
        statistics[VALUE, winner] += f32(MEMORY) * (points[t, len(axes)] - statistics[VALUE, winner])
        statistics[ERROR, winner] += f32(MEMORY) * (error - statistics[ERROR, winner])
        statistics[WINS, winner] += 1
        statistics[AWAY, winner] = np.sqrt(away)
        rate *= decay
