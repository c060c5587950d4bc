import pytest

from wordkiln._base.settings import Settings
from wordkiln._dictionary.loading import load


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def save(content, name="list"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """Load text or bytes as the dictionary."""

    def read(content, name="list", **settings):
        return load(Settings(dictionary=(str(save(content, name)),), **settings))

    return read
