"""The hash of the original Anagram Survival game, for games that already go by it."""

from wordkiln._schedule.day import Day

METHOD = "universal-hash"
MODULUS = 31


def universal_index(day: Day, size: int) -> int:
    """The place of a day's word among `size` starting words in alphabetical order."""
    value = 0
    for character in str(day.start // day.hours):
        value = (13 * value + ord(character)) % MODULUS
    return 7 * value % MODULUS % size
