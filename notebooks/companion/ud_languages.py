"""The 25 test languages of Tran and Bisazza's Table 1, in its order."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    test: str
    """The paper's test treebank."""
    iso: str
    """Its ISO 639-3 code, by which URIEL knows it."""
    family: str


_INDO_EUROPEAN = "Indo-European"
LANGUAGES = {
    "ru": Language("Russian", "ru_syntagrus", "rus", _INDO_EUROPEAN),
    "hi": Language("Hindi", "hi_hdtb", "hin", _INDO_EUROPEAN),
    "it": Language("Italian", "it_isdt", "ita", _INDO_EUROPEAN),
    "no": Language("Norwegian", "no_nynorsk", "nor", _INDO_EUROPEAN),
    "cs": Language("Czech", "cs_pdt", "ces", _INDO_EUROPEAN),
    "fi": Language("Finnish", "fi_tdt", "fin", "Uralic"),
    "fa": Language("Persian", "fa_seraji", "pes", _INDO_EUROPEAN),
    "ko": Language("Korean", "ko_kaist", "kor", "Koreanic"),
    "en": Language("English", "en_ewt", "eng", _INDO_EUROPEAN),
    "ur": Language("Urdu", "ur_udtb", "urd", _INDO_EUROPEAN),
    "ja": Language("Japanese", "ja_gsd", "jpn", "Japonic"),
    "hu": Language("Hungarian", "hu_szeged", "hun", "Uralic"),
    "de": Language("German", "de_gsd", "deu", _INDO_EUROPEAN),
    "sv": Language("Swedish", "sv_pud", "swe", _INDO_EUROPEAN),
    "ar": Language("Arabic", "ar_padt", "arb", "Afro-Asiatic"),
    "fr": Language("French", "fr_spoken", "fra", _INDO_EUROPEAN),
    "vi": Language("Vietnamese", "vi_vtb", "vie", "Austroasiatic"),
    "ta": Language("Tamil", "ta_ttb", "tam", "Dravidian"),
    "te": Language("Telugu", "te_mtg", "tel", "Dravidian"),
    "fo": Language("Faroese", "fo_oft", "fao", _INDO_EUROPEAN),
    "hsb": Language("Upper Sorbian", "hsb_ufal", "hsb", _INDO_EUROPEAN),
    "br": Language("Breton", "br_keb", "bre", _INDO_EUROPEAN),
    "hy": Language("Armenian", "hy_armtdp", "hye", _INDO_EUROPEAN),
    "kk": Language("Kazakh", "kk_ktb", "kaz", "Turkic"),
    "bxr": Language("Buryat", "bxr_bdt", "bxr", "Mongolic"),
}
LOW_RESOURCE = ("fo", "hsb", "br", "hy", "kk", "bxr")
GOLD_TOKENS_ONLY = ("ta", "te")
"""They were not in the CoNLL 2018 shared task, which made the automatic tokens."""
