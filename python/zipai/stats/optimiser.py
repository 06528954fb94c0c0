"""Searches the unit cube for the highest value of a noisy function, with CMA-ES."""

from collections.abc import Sequence

from zipai._errors import RulesError, missing_extra

# The spread of the first generation, which starts at the centre.
_FIRST_SPREAD = 0.3
_MOST_CANDIDATES, _MOST_GENERATIONS = 24, 30


def plan(evaluations: int) -> tuple[int, int]:
    """How many candidates and generations suit a budget of so many noisy evaluations."""
    scale = evaluations ** (1 / 3)
    candidates = max(4, min(_MOST_CANDIDATES, round(0.8 * scale)))
    return candidates, max(1, min(_MOST_GENERATIONS, round(scale / 2)))


class Optimiser:
    def __init__(self, dimensions: int, candidates: int, seed: int) -> None:
        try:
            from cmaes import CMA
        except ImportError:
            raise RulesError(missing_extra("tune", "cmaes", "tune")) from None
        import numpy as np

        self._strategy = CMA(
            mean=np.full(dimensions, 0.5),
            sigma=_FIRST_SPREAD,
            bounds=np.array([[0.0, 1.0]] * dimensions),
            seed=seed % 2**32,
            population_size=candidates,
        )
        self._asked: list[np.typing.NDArray[np.float64]] = []
        self._centres: list[list[float]] = []

    def ask(self) -> list[list[float]]:
        """The points of the next generation."""
        self._asked = [self._strategy.ask() for _ in range(self._strategy.population_size)]
        return [point.tolist() for point in self._asked]

    def tell(self, values: Sequence[float]) -> None:
        """Takes the values of those points. Only their order matters."""
        ranks = {value: rank for rank, value in enumerate(sorted(set(values), reverse=True))}
        self._strategy.tell(
            [(x, ranks[value]) for x, value in zip(self._asked, values, strict=True)]
        )
        self._centres.append(self._strategy.mean.tolist())

    def best(self) -> list[float]:
        """The mean centre of the last third of the generations, which is less noisy than one."""
        centres = self._centres[-max(1, len(self._centres) // 3) :]
        return [sum(axis) / len(centres) for axis in zip(*centres, strict=True)]
