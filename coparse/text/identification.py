"""Noticing that text is not in the language that it is being read as."""

import unicodedata
from collections import Counter

import langcodes
import regex

from coparse.errors import CoparseError
from coparse.text.languages import language_name

# Not part of an address or a path.
_LATIN_WORD = regex.compile(
    r"(?<![\d@/.\\_\p{Latin}])\p{Latin}[\p{Latin}\p{M}]*+(?![\d@/\\_]|[.:][a-z/])"
)
# A word, or about a word's worth of an unspaced script.
_WORD = regex.compile(
    r"(?V1)[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Line_Break=SA}{1,4}"
    r"|[\p{L}--\p{Latin}--\p{Common}][[\p{L}\p{M}]--\p{Latin}]+|" + _LATIN_WORD.pattern
)
# Each unspaced script, by the start of its letters' names, and the writing systems that use it.
# Other scripts are split into words alike under every language.
_UNSPACED = {
    "Chinese": ("Hans", "Hant", "Jpan", "Kore"),
    "Japanese": ("Jpan",),
    "Thai": ("Thai",),
    "Lao": ("Laoo",),
    "Khmer": ("Khmr",),
    "Myanmar": ("Mymr",),
}
_SCRIPT_NAMES = {"Cjk": "Chinese", "Hiragana": "Japanese", "Katakana": "Japanese"}

# The identifier takes most of a second to load, so it is asked only of text that lacks these.
_SURELY_ENGLISH = """the and that this these with from have has not you she they his your its our
    their would could should can what which who when how there but were been are does did it him
    them about than into out some any other each many most only just very said says because if up"""
_OFTEN_ENGLISH = "a an of to is was for on at by be had he we i her my will or in as me so do no"
_ENGLISH = dict.fromkeys(_SURELY_ENGLISH.split(), 30) | dict.fromkeys(_OFTEN_ENGLISH.split(), 1)
_FEWEST_WORDS = 3
_MOST_CREDIT = 20
"""After English, this many more foreign words pass as a quotation."""
_LEAST_LOG_ODDS = 18
"""Of 70,000 sentences of EWT and Brown, nearly all that pass it are foreign."""


def check_script(text: str, language: str) -> None:
    """Refuse text in a script that English lacks, or that this language's rules cannot split."""
    if text.isascii() or language == "und":
        return
    words = _WORD.findall(text)
    scripts = Counter(map(_script, words))
    if 4 * scripts["Japanese"] > scripts["Chinese"]:
        scripts["Japanese"] += scripts.pop("Chinese", 0)
    [(script, count)] = scripts.most_common(1) or [("Latin", 0)]
    if script == "Latin" or count < 2 or 3 * count < 2 * len(words):
        return
    if language == "en":
        is_wrong = not any(word.lower() in _ENGLISH for word in words if len(word) > 1)
    else:
        is_wrong = script in _UNSPACED and _usual_script(language) not in _UNSPACED[script]
    if is_wrong:
        likely, _ = _identify(" ".join(word for word in words if _script(word) != "Latin"))
        raise CoparseError(
            f"this is in {script} script, not {language_name(language)}; name its language, "
            f"as by --language {likely}"
        )


class EnglishCheck:
    """Refuses a text's lines once they are plainly in another language. Short ones add up."""

    def __init__(self) -> None:
        self._doubt = 0
        self._words: list[str] = []

    def __call__(self, line: str) -> None:
        words = _LATIN_WORD.findall(line.lower() if line.isupper() else line)
        trust = 5 if self._doubt < 0 else 1  # After English, its shared words count for more.
        doubt = len(words) - trust * sum(_ENGLISH.get(word.lower(), 0) for word in words)
        if doubt > 0 and 3 * sum(not word[0].isupper() for word in words) < len(words):
            return  # They are names.
        self._doubt = max(self._doubt + doubt, -_MOST_CREDIT)
        self._words = (self._words + words)[-100:] if doubt >= 0 else []
        if doubt <= 0 or self._doubt < _FEWEST_WORDS:
            return
        likely, log_odds = _identify(" ".join(self._words))
        plain = [word for word in self._words if word.isascii()]  # English borrows "crème brûlée".
        if likely == "en" or (len(plain) > 2 and _identify(" ".join(plain))[0] == "en"):
            self._doubt, self._words = -_MOST_CREDIT, []
        elif log_odds > _LEAST_LOG_ODDS:
            self._doubt, self._words = 0, []
            raise CoparseError(
                f"this looks like {language_name(likely)}, not English; pass --language {likely}, "
                "or --language en if it is English"
            )


def _script(word: str) -> str:
    if regex.match(r"\p{Latin}", word):
        return "Latin"
    name = unicodedata.name(word[-1], "Unknown").split()[0].title()
    return _SCRIPT_NAMES.get(name, name)


def _usual_script(language: str) -> str | None:
    return langcodes.get(language).maximize().script


def _identify(text: str) -> tuple[str, float]:
    """The likeliest major language, and its log-odds against English."""
    import py3langid

    scores = {code: score for code, score in py3langid.rank(text) if len(code) == 2}
    likely = next(iter(scores))
    return likely, scores[likely] - scores["en"]
