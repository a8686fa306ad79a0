"""Compiling, caching and running numba kernels.

numba notices a change in a kernel's own file only. So a kernel calls, and takes constants from, its own file and
this one, and the cache folder is named after this file.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
import platformdirs
from numba.core import caching

from quantgui.core.progress import pause

T = TypeVar("T")
R = TypeVar("R")

CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)
CACHE = (
    Path(os.environ.get("QUANTGUI_CACHE") or platformdirs.user_cache_dir("quantgui", appauthor=False))
    / f"kernels-{hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]}"
)


class _Locator(caching.UserWideCacheLocator):
    def get_cache_path(self) -> str:
        return str(CACHE)

    def ensure_cache_path(self) -> None:
        with contextlib.suppress(OSError):
            CACHE.mkdir(parents=True, exist_ok=True)


class _Store(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        """Named after the source, so that two installed versions do not evict each other."""
        return f"{super().get_filename_base(fullname, abiflags)}-{self.locator.get_source_stamp().hex()[:12]}"


class _Cache(caching.FunctionCache):
    """A damaged or unwritable cache costs a compilation and nothing else."""

    _impl_class = _Store

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            found = super().load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None
        # Two processes that save at once can file one signature's code under another's.
        return found if found is not None and tuple(found.signature.args) == tuple(sig) else None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, cache on disk, and run without the GIL."""
    # Sums and minima may be reordered, so that they vectorise. Infinity keeps its meaning; NaN does not.
    compiled = numba.njit(
        nogil=True, error_model="numpy", fastmath={"contract", "reassoc", "nsz", "nnan"}, no_cfunc_wrapper=True
    )(function)
    compiled._cache = _Cache(function)
    return compiled


def inline(function: Callable[..., Any]) -> Any:
    """A small helper that only kernels call. It is compiled into them, with their arithmetic."""
    return numba.njit(error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


@inline
def scramble(value: int) -> np.uint64:
    """64 well-mixed bits from a counter (the SplitMix64 finaliser): randomness with no state to carry."""
    bits = (np.uint64(value) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def channel(colour: int, index: int) -> np.float32:
    """Red, green, blue or alpha (index 0 to 3) of a packed colour, on 0..1."""
    return np.float32(np.int32((colour >> (8 * index)) & 255)) * np.float32(1 / 255)


@inline
def linear(value: np.float32) -> np.float32:
    """sRGB on 0..1 to linear light, within 0.03%. A polynomial vectorises, where a power or a table does not."""
    curve = np.float32(-0.1047998)
    for coefficient in (0.3657522, -0.5790113, 0.786833, 0.4955563, 0.03466804, 0.0008686881):
        curve = curve * value + np.float32(coefficient)
    return curve if value > np.float32(0.04045) else value * np.float32(1 / 12.92)


@inline
def cbrt(value: np.float32) -> np.float32:
    """The cube root of a value that is not negative, within 0.003%, with no division.

    The exponent bits give a guess at its reciprocal, and two Newton steps refine that.
    """
    safe, third = value + np.float32(1e-20), np.float32(1 / 3)
    root = np.int32(np.float32(0x54A21D2A) - np.float32(np.float32(safe).view(np.int32)) * third).view(np.float32)
    for _ in range(2):
        root *= np.float32(4 / 3) - safe * third * root * root * root
    return value * root * root


def frozen(array: np.ndarray) -> np.ndarray:
    """A read-only view. numba compiles read-only and writable arguments separately, so shared inputs use this."""
    view = array.view()
    view.flags.writeable = False
    return view


_pool: ThreadPoolExecutor


def _start_pool() -> None:
    global _pool
    _pool = ThreadPoolExecutor(max(CORES - 1, 1), "quantgui-core")


_start_pool()
if hasattr(os, "register_at_fork"):  # a child has the pool but not its threads, so jobs would pile up in it
    os.register_at_fork(after_in_child=_start_pool)


def parallel(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` on each item, on every core, with the results in order.

    The caller works too, so nesting cannot deadlock and a busy pool costs nothing. numba's own `parallel=True`
    aborts the process when two threads enter it.
    """
    queue = list(enumerate(items))[::-1]
    results: list[Any] = [None] * len(queue)
    wait = pause.get()

    def drain() -> None:
        while True:
            wait()
            try:
                index, item = queue.pop()
            except IndexError:
                return
            try:
                results[index] = work(item)
            except BaseException:
                queue.clear()
                raise

    helpers = [_pool.submit(drain) for _ in range(min(CORES, len(queue)) - 1)]
    try:
        drain()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return results


def spans(length: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `length`."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
