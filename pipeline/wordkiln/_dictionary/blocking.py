"""Which words are taken out of the game, and which are kept out of sight."""

from dataclasses import dataclass

from wordkiln._base.messages import counted, log
from wordkiln._languages.language import Language


@dataclass(frozen=True)
class Blocking:
    """Whole folded words. `caveat` says why the built-in lists are not among them, if so."""

    blocked: frozenset[str]
    sensitive: frozenset[str]
    caveat: str


def decide(
    language: Language, built_in: bool, block: set[str], shun: set[str], allow: set[str]
) -> Blocking:
    """The language's lists less the allowed words, plus the user's blocked and sensitive ones."""
    if both := sorted(shun & allow):
        log.warning(
            f"--sensitive and --allow share {counted(len(both), 'word')} ({', '.join(both[:5])}). "
            "Such words stay sensitive."
        )
    if both := sorted(block & allow):
        log.warning(
            f"--block and --allow share {counted(len(both), 'word')} ({', '.join(both[:5])}). "
            "Such words stay blocked."
        )
    if not built_in:
        return Blocking(frozenset(block), frozenset(shun), "the built-in blocklist is off")
    if not language.profile.listed("blocked"):
        caveat = f"there is no blocklist for language {language.code} (--block FILE adds yours)"
        return Blocking(frozenset(block), frozenset(shun), caveat)
    blocked, sensitive = (
        frozenset(map(language.fold, language.profile.listed(name))) - allow
        for name in ("blocked", "sensitive")
    )
    return Blocking(blocked | block, sensitive | shun, "")


def warn_if_unfiltered(language: Language, blocked: frozenset[str] | None) -> None:
    """For whatever players will read. `blocked` is None where the build is not known."""
    if blocked:
        return
    if not language.profile.listed("blocked"):
        log.warning(
            f"There is no blocklist for language {language.code}, so a puzzle may show a slur. "
            "Read the puzzles before you publish them, or build with --block and --sensitive."
        )
    elif blocked is not None:
        log.warning(
            "This build was made without a blocklist, so a puzzle may show a slur. "
            "`wordkiln build --blocklist` applies the built-in one."
        )
