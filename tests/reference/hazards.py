"""Further kinds of simulated problem for problems.write: the ways in which a bench test misleads a smooth model."""

import numpy as np
from problems import Columns, Problem, Random, Response, levels, noise, unit, waves
from scipy.special import expit


def collapse(rng: Random) -> Problem:
    """The response drops near one end of the environment's range, at a place that depends on the design."""
    f, g, end = waves(rng, "ab", 1.2), waves(rng, "ab", 0.8), rng.integers(2)
    shift, slope = rng.uniform(-0.08, 0.0), rng.uniform(-1, 1)

    def y(c: Columns) -> np.ndarray:
        place = g(c)
        past = shift + 0.1 * (place - place.mean()) / place.std() - abs(c["w"] - end)
        return 20 + 2.5 * f(c) + slope * c["w"] - 12 * expit(past / 0.01)

    return Problem(unit(a=8, b=5), unit(w=12), [Response("y", y, "above", noise(rng, 0.1))], 0.9)


def softening(rng: Random) -> Problem:
    """A polymer loses most of its stiffness over a few degrees, at a temperature that its recipe sets."""
    f, tilt = waves(rng, "abth", 1.0), rng.uniform(0.5, 1, 2) * rng.choice([-1, 1], 2)

    def y(c: Columns) -> np.ndarray:
        onset = 1 + 0.3 * (tilt[0] * (c["a"] - 0.5) + tilt[1] * (c["b"] - 0.5)) - 0.1 * c["h"]
        return (30 + 3 * f(c)) * (1 - 0.7 * expit((c["t"] - onset) / 0.025))

    return Problem(unit(a=7, b=5), unit(t=6, h=2), [Response("y", y, "above", noise(rng, 0.2))], 0.9)


def recipes(rng: Random) -> Problem:
    """Levels with no order in their effects, some of which interact."""
    a, b, w = rng.standard_normal(6), 0.7 * rng.standard_normal(5), 0.6 * rng.standard_normal(6)
    ab, aw = 0.4 * rng.standard_normal((6, 5)), 0.3 * rng.standard_normal((6, 6))

    def y(c: Columns) -> np.ndarray:
        i, j, k = (c[name].astype(int) for name in "abw")
        return 100 * expit(a[i] + b[j] + w[k] + ab[i, j] + aw[i, k])

    design = {"a": levels(0, 5, 6), "b": levels(0, 4, 5)}
    return Problem(design, {"w": levels(0, 5, 6)}, [Response("y", y, "above", noise(rng, 1.5))], 0.7)


def weakest(rng: Random) -> Problem:
    """A part breaks in whichever of three ways is the weakest."""
    modes = [waves(rng, "abcw", 1.0) for _ in range(3)]
    response = Response("y", lambda c: 40 + 4 * np.min([m(c) for m in modes], 0), "above", noise(rng, 0.2))
    return Problem(unit(a=5, b=4, c=3), unit(w=5), [response], 0.7)


def spiky(rng: Random) -> Problem:
    """A gauge with heavy tails, whose scatter grows along the environment's range."""
    f = waves(rng, "abw", 0.7)

    def read(y: np.ndarray) -> np.ndarray:
        return y + np.resize(np.linspace(0.1, 0.4, 6), y.shape) * rng.standard_t(3, y.shape)

    return Problem(unit(a=8, b=4), unit(w=6), [Response("y", lambda c: 20 + 3 * f(c), "above", read)], 0.75)


def dial(rng: Random) -> Problem:
    """Readings in whole divisions of a coarse dial."""
    f = waves(rng, "abw", 0.7)
    response = Response("y", lambda c: 20 + 2 * f(c), "above", lambda y: np.round(noise(rng, 0.1)(y)))
    return Problem(unit(a=8, b=4), unit(w=6), [response], 0.75)


def coin(rng: Random) -> Problem:
    """One specimen a run, which passes by chance, so that a pass proves little."""
    f = waves(rng, "aw", 0.8)
    response = Response("ok", lambda c: expit(1.5 + 2.5 * f(c)), "pass_fail", lambda p: np.where(rng.random(p.shape) < p, "pass", "fail"))
    return Problem(unit(a=12), unit(w=4), [response], 0.7)


def patchy(rng: Random) -> Problem:
    """Pass or fail, the same every time, with a ragged edge."""
    f, g, level = waves(rng, "abw", 0.9), waves(rng, "abw", 0.2), rng.uniform(-0.7, 0)
    response = Response("ok", lambda c: 1.0 * (f(c) + 0.2 * g(c) > level), "pass_fail", lambda p: np.where(p > 0.5, "pass", "fail"))
    return Problem(unit(a=8, b=4), unit(w=6), [response], 0.7)


KINDS = {kind.__name__: kind for kind in (collapse, softening, recipes, weakest, spiky, dial, coin, patchy)}
