"""The well-known lists that can be named instead of given."""

from dataclasses import dataclass

BUNDLED, BUNDLED_LANGUAGE = "english", "en"

_GITHUB = "https://raw.githubusercontent.com"
_DOLPH = f"{_GITHUB}/dolph/dictionary/c65f04b0b5b27a981f437b940cf62fe71320d5ec"


@dataclass(frozen=True)
class Listing:
    """A list at a fixed address. `words` counts those of two letters or more, before blocking."""

    url: str
    sha256: str
    size: int
    words: int
    credit: str
    all_common: bool = False

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


CATALOGUE = {
    "popular": Listing(
        f"{_DOLPH}/popular.txt",
        "2201768e05382bceb6402cb33ea5a147cc03c83c4271e6237abe9d4ec220bd34",
        210_518,
        25_322,
        "ENABLE words in Wiktionary's TV and film frequency lists, from dolph/dictionary",
        all_common=True,
    ),
    "enable": Listing(
        f"{_DOLPH}/enable1.txt",
        "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89",
        1_743_363,
        172_823,
        "ENABLE, public domain",
    ),
    "unixdict": Listing(
        f"{_GITHUB}/JohnReilly70/Python-Exercises/3ea944f7985715454d6689d2bef5674353606a25"
        "/unixdict.txt",
        "966f3d7c20365676d12aa05348b054d87f02cd38e27013e2cd0931ec992cbfec",
        206_401,
        24_952,
        "A fixed copy of unixdict.txt from wiki.puzzlers.org",
    ),
    "dwyl": Listing(
        f"{_GITHUB}/dwyl/english-words/20f5cc9b3f0ccc8ce45d814c532b7c2031bba31c/words.zip",
        "05e3d51c50d075aa33ba61877c1a6db53984d824bd32dc8ce95328b42d01ae92",
        1_468_491,
        416_267,
        "dwyl/english-words (Unlicense); its README leaves the list's copyright with Infochimps",
    ),
}
