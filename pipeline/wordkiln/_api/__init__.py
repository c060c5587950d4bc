"""The public classes and functions. `wordkiln/__init__.py` names them."""
