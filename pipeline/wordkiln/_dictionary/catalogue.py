"""The well-known lists that `--dictionary` takes by name, and downloads."""

from collections.abc import Iterable
from dataclasses import dataclass

BUNDLED, BUNDLED_LANGUAGE = "english", "en"

_GITHUB = "https://raw.githubusercontent.com"
_DOLPH = f"{_GITHUB}/dolph/dictionary/c65f04b0b5b27a981f437b940cf62fe71320d5ec"
_WOOORM = f"{_GITHUB}/wooorm/dictionaries/8cfea406b505e4d7df52d5a19bce525df98c54ab/dictionaries"


@dataclass(frozen=True)
class Listing:
    """A list at a fixed address. `words` counts those of two letters or more, before blocking.

    A Hunspell dictionary has files `beside` it, each with its checksum, and is always inflected.
    Entries that match `unwanted` are names, symbols or abbreviations. `notices` names the files in
    `notices/` that are published with its words: its authors' own notice, and its licences.
    """

    url: str
    sha256: str
    size: int
    words: int
    credit: str
    all_common: bool = False
    language: str = BUNDLED_LANGUAGE
    beside: tuple[tuple[str, str], ...] = ()
    unwanted: str | None = None
    notices: tuple[str, ...] = ()

    @property
    def is_hunspell(self) -> bool:
        return self.url.endswith(".dic")

    @property
    def file_name(self) -> str:
        """Its place in the data folder. Every Hunspell dictionary is called `index.dic`."""
        name = self.url.rpartition("/")[2]
        return f"hunspell/{self.language}/{name}" if self.is_hunspell else name


CATALOGUE = {
    "popular": Listing(
        f"{_DOLPH}/popular.txt",
        "2201768e05382bceb6402cb33ea5a147cc03c83c4271e6237abe9d4ec220bd34",
        210_518,
        25_322,
        "ENABLE words in Wiktionary's TV and film frequency lists, from dolph/dictionary",
        all_common=True,
        notices=("ENABLE",),
    ),
    "enable": Listing(
        f"{_DOLPH}/enable1.txt",
        "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89",
        1_743_363,
        172_823,
        "ENABLE, public domain",
        notices=("ENABLE",),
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
        notices=("Unlicense",),
    ),
    "german": Listing(
        f"{_WOOORM}/de/index.dic",
        "b5c781a0cf6f285fb6b9b8ab02fbea104b987104a1efdda8a835837e89e3ec77",
        1_118_194,
        286_349,
        "igerman98 (GPL-2.0 or GPL-3.0), from wooorm/dictionaries",
        language="de",
        notices=("igerman98", "GPL-2", "GPL-3"),
        beside=(
            ("index.aff", "57fdd1b16aac2131003c91e0cf2a488becb970382a402a9ce089307301cb3ef0"),
            ("license", "03abf202c6e207d41f054083cafccbb174a30f6b330ea8dba3aeef0a279cb83e"),
        ),
        unwanted=r".\p{Lu}",
    ),
    "spanish": Listing(
        f"{_WOOORM}/es/index.dic",
        "907f786a8ceb3456722b20ad91dd4dbe99c5c16e45015ea63155e36f26b06d2c",
        706_202,
        655_815,
        "sbosio/rla-es (GPL-3.0, LGPL-3.0 or MPL-1.1), from wooorm/dictionaries",
        language="es",
        notices=("rla-es", "GPL-3", "LGPL-3", "MPL-1.1"),
        beside=(
            ("index.aff", "892039d59db11d747061b81c3a92a52d48ba0e055b5835af1943cbd3c2fba85b"),
            ("license", "a21581497f07b5e550e438d26890ea2b1704492357de67740613bd589b1c652a"),
        ),
        unwanted=r"\p{Lu}",
    ),
    "french": Listing(
        f"{_WOOORM}/fr/index.dic",
        "984e933237bc1224a48f42828233be9b03228260ef67aa8e2bdddcd03a26230d",
        1_229_133,
        430_367,
        "Grammalecte (MPL-2.0), from wooorm/dictionaries",
        language="fr",
        notices=("grammalecte", "MPL-2.0"),
        beside=(
            ("index.aff", "05a735d34c912e4e381ff08ee7c747923ccf5cf9dca81d8467982fa1ca51c2b7"),
            ("license", "0c785aebc7aae8aa00b8163e9b3219a8785a9900b71e85475204e48a5651ced4"),
        ),
        # Capitals, the raised letters of ordinals, and symbols of units such as kcal.
        unwanted=r"[\p{Lu}\p{Lm}µℓ]|^(da|[acdfhkmnpyz])(bar|bit|cal|kat|mol|rad|vad|var)$",
    ),
}


def hunspell_listing(source: str) -> Listing | None:
    listing = CATALOGUE.get(source)
    return listing if listing and listing.is_hunspell else None


def implied_language(sources: Iterable[str]) -> str | None:
    """The language of the first of these that needs no --language."""
    return next((listing.language for listing in map(hunspell_listing, sources) if listing), None)
