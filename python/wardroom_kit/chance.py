"""Makes every generator that a bot does not seed itself follow the referee's seed."""

from __future__ import annotations

import gc
import random
import sys
from typing import Any


class Chance:
    """Stands in for the system's randomness, from which `random` and NumPy seed a generator that is given no seed."""

    def __init__(self) -> None:
        self._source = random.Random(0)
        self._is_loading = True
        # What the bot's file makes as it loads has drawn on no game's seed, so each game seeds it again.
        self._generators: dict[int, random.Random] = {}
        self._bit_generators: list[Any] = []
        self._given: set[int] = set()
        self._take_over()
        random.seed(0)

    def loaded(self) -> None:
        """Finds the generators of NumPy that the bot's file has left unseeded."""
        self._is_loading = False
        numpy = sys.modules.get("numpy.random")
        if numpy:
            found = (it for it in gc.get_objects() if issubclass(type(it), numpy.BitGenerator))
            unseeded = (it for it in found if _origin(it)[0] in self._given)
            self._bit_generators = sorted(unseeded, key=_origin)

    def begin(self, seed: int) -> None:
        random.seed(seed)
        self._source.seed(-1 - seed * 2)
        for generator in list(self._generators.values()):
            generator.seed()
        for bits in self._bit_generators:
            bits.state = type(bits)(self._source.getrandbits(128)).state

    def _take_over(self) -> None:
        plain_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is not None:
                self._generators.pop(id(generator), None)
            elif self._is_loading:
                self._generators[id(generator)] = generator
            plain_seed(generator, self._source.getrandbits(128) if a is None else a, version)

        def urandom(length: int) -> bytes:
            drawn = self._source.randbytes(length)
            if self._is_loading:
                self._given.add(int.from_bytes(drawn, "big"))
            return drawn

        random.Random.seed = seed  # type: ignore[assignment]
        # NumPy draws its seeds through `SystemRandom`, which calls `_urandom`. So NumPy need not be imported here.
        vars(random).update(_urandom=urandom, seed=vars(random)["_inst"].seed)


def _origin(bit_generator: Any) -> tuple[int, tuple[int, ...]]:
    """The number that one of NumPy's generators was seeded with, and which of that number's children it is."""
    sequence = getattr(bit_generator, "_seed_seq", None)
    entropy = getattr(sequence, "entropy", None)
    return (entropy if isinstance(entropy, int) else -1, getattr(sequence, "spawn_key", ()))
