"""Settings for a process that is all ours. A program that imports quantgui keeps its own."""

import atexit
import ctypes
import gc
import os
import sys

M_ARENA_MAX = -8  # from glibc's malloc.h


def tune() -> None:
    # A thread that runs Python, such as the compiler, keeps the UI thread or a decoder waiting this long at most.
    sys.setswitchinterval(0.0005)
    # Imports make many objects and little garbage, and none needs collecting at exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # Smaller blocks come from the heap, and Pillow zeroes those with the GIL held. It reads this as it is imported.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "256m")
    # glibc gives each thread a heap that keeps what is freed, and over a long sitting those add up to 400 MB.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 2)
