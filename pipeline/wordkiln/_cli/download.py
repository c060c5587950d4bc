"""The `download` command."""


def download() -> None:
    """Fetch well-known word lists."""
