import pytest


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """The frameworks fetch nothing, and keep their files out of the home folder."""
    for name in ("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_EVALUATE_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "1")
    for name in ("HF_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
