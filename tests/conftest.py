import pytest
from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run never depends on luck or on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def shared_bytes_stay_intact():
    """Catch any code, tests too, that trips the fault described at `numunits.exact.rational.rational_from`."""
    before = bytes([0])[0]
    yield
    assert bytes([0])[0] == before, "something called Fraction with a one-character string"
