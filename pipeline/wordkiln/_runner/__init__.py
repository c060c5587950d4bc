"""Caching, locking and atomic writes, on behalf of the stages."""
