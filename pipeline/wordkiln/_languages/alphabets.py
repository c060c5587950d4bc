"""Each language's own letters, and the encodings that its older files may be in."""

from dataclasses import dataclass

WESTERN = ("cp1252", "mac-roman", "cp850")
CENTRAL = ("cp1250", "iso8859-2")
BALTIC = ("cp1257",)
CYRILLIC = ("cp1251", "koi8-r", "koi8-u")


@dataclass(frozen=True)
class Alphabet:
    """`own` letters survive `--fold-accents`. Old files may be in one of the `encodings`."""

    own: str = ""
    encodings: tuple[str, ...] = WESTERN
    dotless_i: bool = False


_NORWEGIAN = Alphabet("æøå")

ALPHABETS = {
    "ar": Alphabet(encodings=("cp1256",)),
    "az": Alphabet("çğöşü", ("cp1254",), dotless_i=True),
    "be": Alphabet("ёйў", CYRILLIC),
    "bg": Alphabet("й", CYRILLIC),
    "bs": Alphabet("čćđšž", CENTRAL),
    "ca": Alphabet("ç"),
    "cs": Alphabet("áčďéěíňóřšťúůýž", CENTRAL),
    "da": _NORWEGIAN,
    "de": Alphabet("äöü"),
    "el": Alphabet(encodings=("cp1253", "iso8859-7")),
    # With so few accents to go by, the ’ of cp1252 would pass for the í of mac-roman.
    "en": Alphabet(encodings=("cp1252",)),
    "eo": Alphabet("ĉĝĥĵŝŭ", ("iso8859-3",)),
    "es": Alphabet("ñ"),
    "et": Alphabet("äõöüšž", BALTIC),
    "eu": Alphabet("ñ"),
    "fi": Alphabet("åäö"),
    "fo": Alphabet("áíóúýæø"),
    "fr": Alphabet(),
    "ga": Alphabet(),
    "gl": Alphabet("ñ"),
    "he": Alphabet(encodings=("cp1255",)),
    "hi": Alphabet(),
    "hr": Alphabet("čćđšž", CENTRAL),
    "hu": Alphabet("áéíóöőúüű", CENTRAL),
    "is": Alphabet("áéíóúýæö"),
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
    "ro": Alphabet("ăâîșțşţ", CENTRAL),
    "ru": Alphabet("ёй", CYRILLIC),
    "sk": Alphabet("áäčďéíĺľňóôŕšťúýž", CENTRAL),
    "sl": Alphabet("čšž", CENTRAL),
    "sq": Alphabet("çë"),
    "sr": Alphabet("čćđšž", ("cp1251", *CENTRAL)),
    "sv": Alphabet("åäö"),
    "tr": Alphabet("çğöşü", ("cp1254",), dotless_i=True),
    "uk": Alphabet("їй", CYRILLIC),
    "vi": Alphabet("ăâđêôơư", ("cp1258",)),
}
