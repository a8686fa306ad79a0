import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of public test data, which is not part of the project."""
    if not DATA.is_dir():
        pytest.skip("needs the public test data in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def photo():
    """A 256x256 RGB photograph."""
    from skimage.data import astronaut

    picture = astronaut()[::2, ::2].copy()
    picture.flags.writeable = False
    return picture
