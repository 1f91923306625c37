"""Weights for the quick robot, under which a card picked by the softmax of its merit costs little."""

from typing import NamedTuple

import numpy as np

from handrec.robots.cardplay.merit import PATTERNS

PASSES, CHOICES_A_STEP, RATE = 40, 256, 0.01
SHRINK = 10  # how hard the weights are pulled towards nothing, as so many choices would
SIGNS = np.array([1] * PATTERNS + [-1] * PATTERNS, np.float32)


class Sample(NamedTuple):
    """Choices in one situation. `amounts` and `costs` have a row for each candidate of each choice."""

    names: list[str]
    amounts: np.ndarray
    costs: np.ndarray
    sizes: np.ndarray  # how many candidates each choice has

    @classmethod
    def of(cls, choices):
        cards = [features for _, candidates in choices for features in candidates]
        names = sorted({name for features in cards for name in features})
        return cls(
            names,
            np.array([[features.get(name, 0) for name in names] for features in cards], np.float32),
            np.array([price - min(prices) for prices, _ in choices for price in prices], np.float32),
            np.array([len(prices) for prices, _ in choices]),
        )

    @classmethod
    def joined(cls, samples):
        names = sorted({name for sample in samples for name in sample.names})
        blocks = [np.zeros((len(sample.costs), len(names)), np.float32) for sample in samples]
        for block, sample in zip(blocks, samples, strict=True):
            block[:, [names.index(name) for name in sample.names]] = sample.amounts
        _, _, costs, sizes = zip(*samples, strict=True)
        return cls(names, np.concatenate(blocks), np.concatenate(costs), np.concatenate(sizes))

    def steps(self):
        edges = np.concatenate([[0], np.cumsum(self.sizes)])
        for first in range(0, len(self.sizes), CHOICES_A_STEP):
            sizes = self.sizes[first : first + CHOICES_A_STEP]
            rows = slice(edges[first], edges[first + len(sizes)])
            yield Sample(self.names, self.amounts[rows], self.costs[rows], sizes)

    def totals(self, values, how=np.add):
        """Over each choice, given again for each of its candidates."""
        return np.repeat(how.reduceat(values, np.cumsum(self.sizes) - self.sizes), self.sizes)


def slope(sample, weights, greed):
    """With no greed, of the likelihood of the good cards, which gives a start. With all, of the cost."""
    sums = sample.amounts @ weights
    merits = sums[:, 0] + np.maximum(sums[:, 1:], 0) @ SIGNS
    picked = np.exp(merits - sample.totals(merits, np.maximum))
    picked /= sample.totals(picked)
    good = picked * np.exp(-2.5 * np.minimum(sample.costs, 2)) + 1e-12
    excess = sample.costs - sample.totals(picked * sample.costs)
    pull = (1 - greed) * (picked - good / sample.totals(good)) + 2 * greed * picked * excess
    through = np.column_stack([np.ones_like(pull), (sums[:, 1:] > 0) * SIGNS])
    return sample.amounts.T @ (pull[:, None] * through) / CHOICES_A_STEP


def fitted(sample, shrink=SHRINK):
    """By Adam's method, on amounts that are centred and scaled."""
    random, always = np.random.default_rng(0), sample.names.index("always")
    centre, scale = sample.amounts.mean(0), np.maximum(sample.amounts.std(0), 0.25)
    centre[always], scale[always] = 0, 1
    steps = list(sample._replace(amounts=(sample.amounts - centre) / scale).steps())
    weights = random.normal(0, 0.02, (len(sample.names), 1 + 2 * PATTERNS)).astype(np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    order = np.concatenate([random.permutation(len(steps)) for _ in range(PASSES)])
    for time, at in enumerate(order, 1):
        done = time / len(order)
        found = slope(steps[at], weights, min(0.9, 2 * done)) + shrink / len(sample.sizes) * weights
        mean, square = 0.9 * mean + 0.1 * found, 0.99 * square + 0.01 * found**2
        weights -= RATE * (1 - done) * mean / (1 - 0.9**time) / (np.sqrt(square / (1 - 0.99**time)) + 1e-8)
    weights /= scale[:, None]
    weights[always] -= centre @ weights
    return {
        name: [round(float(each), 2) + 0.0 for each in row]
        for name, row in zip(sample.names, weights, strict=True)
    }
