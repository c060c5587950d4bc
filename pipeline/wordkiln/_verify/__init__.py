"""Re-checks a build from its files, with plain code that shares no algorithm with the stages.

The `plain_` modules work the answers out again from the words alone. The others compare.
"""
