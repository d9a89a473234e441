from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run never depends on luck or on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
