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


def decide(language: Language, built_in: bool, block: set[str], allow: set[str]) -> Blocking:
    """The language's lists less the allowed words, plus the user's own blocked ones."""
    if both := sorted(block & allow):
        log.warning(
            f"--block and --allow share {counted(len(both), 'word')} ({', '.join(both[:5])}). "
            "Such words stay blocked."
        )
    if not built_in:
        return Blocking(frozenset(block), frozenset(), "the built-in blocklist is off")
    if not language.profile.listed("blocked"):
        caveat = f"there is no blocklist for language {language.code} (--block FILE adds yours)"
        return Blocking(frozenset(block), frozenset(), caveat)
    blocked, sensitive = (
        frozenset(map(language.fold, language.profile.listed(name))) - allow
        for name in ("blocked", "sensitive")
    )
    return Blocking(blocked | block, sensitive, "")
