"""What differs from one language to the next, in one record each."""

from dataclasses import dataclass

WESTERN = ("cp1252",)
CENTRAL = ("cp1250", "iso8859-2")
BALTIC = ("cp1257",)
CYRILLIC = ("cp1251", "koi8-u")


@dataclass(frozen=True)
class Alphabet:
    """`own` letters survive `--fold-accents`. They and the `usual` ones tell `encodings` apart."""

    own: str = ""
    usual: str = ""
    encodings: tuple[str, ...] = WESTERN
    latin: bool = True
    dotless_i: bool = False


def _cyrillic(own: str) -> Alphabet:
    return Alphabet(own, "аеиіонтсрвл", CYRILLIC, latin=False)


_NORWEGIAN = Alphabet("æøå", "é")

ALPHABETS = {
    "ar": Alphabet(encodings=("cp1256",), latin=False),
    "az": Alphabet("çğöşü", "ı", ("cp1254",), dotless_i=True),
    "be": _cyrillic("ёйў"),
    "bg": _cyrillic("й"),
    "bs": Alphabet("čćđšž", "", CENTRAL),
    "ca": Alphabet("ç", "àèéíïòóúü"),
    "cs": Alphabet("áčďéěíňóřšťúůýž", "", CENTRAL),
    "da": _NORWEGIAN,
    "de": Alphabet("äöü", "ß"),
    "el": Alphabet("", "αεηιοςστνάέήίόύώ", ("cp1253", "iso8859-7"), latin=False),
    "en": Alphabet("", "éèïñç"),
    "eo": Alphabet("ĉĝĥĵŝŭ", "", ("iso8859-3",)),
    "es": Alphabet("ñ", "áéíóúü"),
    "et": Alphabet("äõöüšž", "", BALTIC),
    "eu": Alphabet("ñ"),
    "fi": Alphabet("åäö"),
    "fo": Alphabet("áíóúýæø", "ð"),
    "fr": Alphabet("", "àâçèéêëîïôùûœ"),
    "ga": Alphabet("", "áéíóú"),
    "gl": Alphabet("ñ", "áéíóúü"),
    "he": Alphabet(encodings=("cp1255",), latin=False),
    "hi": Alphabet(latin=False),
    "hr": Alphabet("čćđšž", "", CENTRAL),
    "hu": Alphabet("áéíóöőúüű", "", CENTRAL),
    "is": Alphabet("áéíóúýæö", "ðþ"),
    "it": Alphabet("", "àèéìòù"),
    "lt": Alphabet("ąčęėįšųūž", "", BALTIC),
    "lv": Alphabet("āčēģīķļņšūž", "", BALTIC),
    "mk": _cyrillic("ѓќ"),
    "mt": Alphabet("ċġħż", "", ("iso8859-3",)),
    "nb": _NORWEGIAN,
    "nl": Alphabet("", "éèëïö"),
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": Alphabet("ąćęłńóśźż", "", CENTRAL),
    "pt": Alphabet("", "áàâãçéêíóôõú"),
    "ro": Alphabet("ăâîșțşţ", "", CENTRAL),
    "ru": _cyrillic("ёй"),
    "sk": Alphabet("áäčďéíĺľňóôŕšťúýž", "", CENTRAL),
    "sl": Alphabet("čšž", "", CENTRAL),
    "sq": Alphabet("çë"),
    "sr": Alphabet("čćđšž", "аеионтср", ("cp1251", *CENTRAL), latin=False),
    "sv": Alphabet("åäö", "é"),
    "tr": Alphabet("çğöşü", "ı", ("cp1254",), dotless_i=True),
    "uk": _cyrillic("їй"),
    "vi": Alphabet("ăâđêôơư", "", ("cp1258",)),
}
