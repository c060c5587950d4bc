"""Words typed without their accents. The site's `accents.js` is the twin of this."""

from collections.abc import Iterable
from functools import cache

from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.play.terminal import ask, is_interactive, say
from wordkiln._languages.language import Language

_PLAINEST = Language(fold_accents=True)
_NOT_ACCENTS = {"ß": "ss", "ı": "i"}


def intended(lexicon: Lexicon, text: str, legal: Iterable[int]) -> str:
    """The spelling that typed text is meant for. If several `legal` words fit, it asks which.

    A piped answer that is a legal word as it stands is not questioned: its script has no reply.
    """
    typed = lexicon.language.fold(text)
    fitting = sorted(word for word in map(lexicon.word, legal) if _stands_for(typed, word))
    if typed in fitting and not is_interactive():
        return typed
    if fitting:
        return _choose(fitting, lexicon.language) if fitting[1:] else fitting[0]
    if lexicon.find(typed) is not None:
        return typed
    # The refusal should say why the word is no move, and not that it is unknown.
    accented = (word for word in lexicon.words if not word.isascii())
    return next((word for word in accented if _stands_for(typed, word)), text)


def _stands_for(typed: str, word: str) -> bool:
    """Whether the text is the word with any of its accents left out. A wrong accent is no match."""
    for character in word:
        form = character if typed.startswith(character) else _bare(character)
        if not typed.startswith(form):
            return False
        typed = typed[len(form) :]
    return not typed


@cache
def _bare(character: str) -> str:
    return _NOT_ACCENTS.get(character) or _PLAINEST.fold(character)


def _choose(words: list[str], language: Language) -> str:
    numbered = {str(number): word for number, word in enumerate(words, 1)}
    listed = ", ".join(f"{number} {language.upper(word)}" for number, word in numbered.items())
    say(f"Which word do you mean? {listed}")
    while True:
        answer = language.fold(ask(f"Type a number from 1 to {len(words)}: "))
        if answer in numbered or answer in words:
            return numbered.get(answer, answer)
