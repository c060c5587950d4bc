"""Each language's own letters, and the encodings that its older files may be in."""

from dataclasses import dataclass

WESTERN = ("cp1252", "mac-roman", "cp850")
CENTRAL = ("cp1250", "iso8859-2")
BALTIC = ("cp1257",)
CYRILLIC = ("cp1251", "koi8-r", "koi8-u")


@dataclass(frozen=True)
class Alphabet:
    """`own` letters survive `--fold-accents`. Old files may be in one of the `encodings`.

    Each character of `variants` is another way to type the one at its place in `standard`.
    `plain` has how people type a letter that their keyboard lacks, if not just without its accent.
    """

    own: str = ""
    encodings: tuple[str, ...] = WESTERN
    dotless_i: bool = False
    variants: str = ""
    standard: str = ""
    plain: str = ""

    @property
    def plain_spellings(self) -> dict[str, str]:
        return {pair[0]: pair[2:] for pair in self.plain.split()}


_NORWEGIAN = Alphabet("æøå", plain="æ=ae ø=oe å=aa")
_TURKISH = Alphabet("çğöşü", ("cp1254",), dotless_i=True, variants="ș", standard="ş")
# Arabic keyboards give yeh, alef maksura and kaf in place of the Persian yeh and keheh.
_PERSIAN = Alphabet(
    encodings=("cp1256",), variants="\u064a\u0649\u0643", standard="\u06cc\u06cc\u06a9"
)
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1))) + "ゝゞ"
_KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ヶ") + 1))) + "ヽヾ"

SCRIPTS = {
    "ja-hira": Alphabet(variants=_KATAKANA, standard=_HIRAGANA),
    "ja-kana": Alphabet(variants=_HIRAGANA, standard=_KATAKANA),
}
"""Language codes that name a script, and so ask for every word to be spelt in it."""

ALPHABETS = {
    "ar": Alphabet(encodings=("cp1256",)),
    "az": _TURKISH,
    "be": Alphabet("ёйў", CYRILLIC),
    "bg": Alphabet("й", CYRILLIC),
    "bs": Alphabet("čćđšž", CENTRAL, plain="đ=dj"),
    "ca": Alphabet("ç", plain="·=."),
    "cs": Alphabet("áčďéěíňóřšťúůýž", CENTRAL),
    "da": _NORWEGIAN,
    "de": Alphabet("äöü", plain="ä=ae ö=oe ü=ue ß=ss"),
    "el": Alphabet(encodings=("cp1253", "iso8859-7")),
    # With so few accents to go by, the ’ of cp1252 would pass for the í of mac-roman.
    "en": Alphabet(encodings=("cp1252",)),
    "eo": Alphabet("ĉĝĥĵŝŭ", ("iso8859-3",), plain="ĉ=cx ĝ=gx ĥ=hx ĵ=jx ŝ=sx ŭ=ux"),
    "es": Alphabet("ñ"),
    "et": Alphabet("äõöüšž", BALTIC),
    "eu": Alphabet("ñ"),
    "fa": _PERSIAN,
    "fi": Alphabet("åäö"),
    "fo": Alphabet("áíóúýæø", plain="æ=ae ø=oe ð=d"),
    "fr": Alphabet(plain="œ=oe æ=ae"),
    "ga": Alphabet(),
    "gl": Alphabet("ñ"),
    "he": Alphabet(encodings=("cp1255",)),
    "hi": Alphabet(),
    "hr": Alphabet("čćđšž", CENTRAL, plain="đ=dj"),
    "hu": Alphabet("áéíóöőúüű", CENTRAL),
    "is": Alphabet("áéíóúýæö", plain="æ=ae ö=oe ð=d þ=th"),
    "it": Alphabet(),
    "lt": Alphabet("ąčęėįšųūž", BALTIC),
    "lv": Alphabet("āčēģīķļņšūž", BALTIC),
    "mk": Alphabet("ѓќ", CYRILLIC),
    "mt": Alphabet("ċġħż", ("iso8859-3",)),
    "nb": _NORWEGIAN,
    "nl": Alphabet(),
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": Alphabet("ąćęłńóśźż", CENTRAL),
    "pt": Alphabet(),
    "ro": Alphabet("ăâîșț", CENTRAL, variants="şţ", standard="șț"),
    "ru": Alphabet("ёй", CYRILLIC),
    "sk": Alphabet("áäčďéíĺľňóôŕšťúýž", CENTRAL),
    "sl": Alphabet("čšž", CENTRAL),
    "sq": Alphabet("çë"),
    "sr": Alphabet("čćđšž", ("cp1251", *CENTRAL), plain="đ=dj"),
    "sv": Alphabet("åäö", plain="å=aa ä=ae ö=oe"),
    "tr": _TURKISH,
    "uk": Alphabet("їй", CYRILLIC),
    "ur": _PERSIAN,
    "vi": Alphabet("ăâđêôơư", ("cp1258",)),
}
