"""What `stability` predicts."""

from typing import Literal

from .record import Caveat, Record
from .result import Result


class Mode(Record):
    re: float
    im: float

    def __complex__(self) -> complex:
        return complex(self.re, self.im)


class Prediction(Record):
    """Whether the P-positions should approach their lines. Beside a check or in a row it has fewer fields."""

    verdict: Literal["converges", "marginal", "oscillates", "undecided"]
    exponent: float | None
    exponent_by_search: bool | None
    exponent_range: list[float] | None
    quasiperiod: float | None
    unstable_only_above: int | None
    window: int
    lowest_unstable: Mode | None
    narrow: bool | None
    bound: float | None
    symmetric: bool | None
    modes: list[Mode]

    def _own_caveats(self) -> list[Caveat]:
        words = "The prediction is a heuristic."
        if self._data.get("exponent_by_search"):
            words += " The exponent is the best of a numerical search, and could be too low."
        if self._data.get("unstable_only_above") is not None:
            words += " The unstable modes are all at high frequency, and a sieve may never show them."
        return [Caveat("heuristic", words), *super()._own_caveats()]


class Stability(Result, Prediction):
    game: str | None
    assumes: list[str]
