"""Settings, URLs and the entry points."""

import gc
import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Our matrices are small, and idle BLAS threads spin on the cores that the engine needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At Python's 700 new objects, the search for cycles runs again and again while modules and models load.
gc.set_threshold(50_000)
