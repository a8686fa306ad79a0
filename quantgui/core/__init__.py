"""The computing: numpy and numba, with no files and no Qt."""
