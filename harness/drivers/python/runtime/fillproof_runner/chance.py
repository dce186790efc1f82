"""Seeded randomness. `uuid`, `secrets` and numpy's generators all draw their seeds from `os.urandom`."""

from __future__ import annotations

import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .patching import patch, patch_everywhere

_entropy = random.Random(0)
_seed = random.Random.seed
_numpy_seed = 0


def _seed_from_run(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(generator, _entropy.getrandbits(128) if a is None else a, version)


def install() -> None:
    patch_everywhere(os, urandom=_entropy.randbytes)
    patch(random.Random, seed=_seed_from_run)
    patch(random, seed=vars(random)["_inst"].seed)


def reseed(seed: str) -> None:
    global _numpy_seed
    _entropy.seed(seed)
    _numpy_seed = _entropy.getrandbits(32)
    random.seed()
    seed_numpy()


def seed_numpy() -> None:
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(_numpy_seed)


@contextmanager
def undisturbed() -> Iterator[None]:
    entropy, shared = _entropy.getstate(), random.getstate()
    try:
        yield
    finally:
        _entropy.setstate(entropy)
        random.setstate(shared)
