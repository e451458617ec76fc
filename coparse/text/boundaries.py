"""Where sentences start.

Each stop is judged by its own sentence and the next few words, so a text can be split as it
streams in. Given a whole text, sentencex would let one stray quote or list number join all that
follows it, so it is asked about one word at a time.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from coparse.text.abbreviations import is_abbreviation

LIST_NUMBER = r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)]"

# Unicode lists every script's stops, but keyboards stand in for some.
_OWN_STOPS = {"am": ":፡", "ti": ":፡", "hy": ":", "hyw": ":", "el": ";\u037e", "bo": "།", "dz": "།"}
_STOP = r"""(?xV1)
    (?P<marks> [[\p{Sentence_Terminal}…%s]--၊]++ (?: \s[.!?…]++(?!\w) )*+ | %s )
    (?P<closers> (?: [\p{Pe}\p{Pf}\p{Cf}] | (?&colour)
                   | (?: [\p{Pi}"'*_]++ | \s++[\p{Pe}\p{Pf}] | \s++'' ) (?![\p{L}\p{N}]) )*+ )
    (?P<notes> (?: \[[\w\s,–-]{1,20}\] | [⁰¹²³⁴-⁹†‡] | (?<=\p{Ll}{4}\.)\d\d?(?=\s+\p{Lu})
                 | \s*+ \p{Extended_Pictographic}[\p{Sk}\p{M}\p{Cf}]*
                 | \s*+ [:;]-?[()DP](?!\w) )*+ )
    (?P<gap> \s*+ )
    (?= (?P<openers> (?: (?&colour) | [^\p{L}\p{N}] ){0,30}+ ) (?P<after> [\p{L}\p{N}].{0,60} ) )
    (?(DEFINE) (?P<colour> \x1b\[[\d;]*m ))
"""
# Thai and Lao have no stop, and put a space after a sentence or a long clause.
_SPACE_AS_STOP = r"(?<=[\p{Thai}\p{Lao}]{10}) (?<![ๆฯໆ]) (?=\ [\p{Thai}\p{Lao}]{10})"

# A pattern with (?r) is matched backwards, from the end of the text before the stop.
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_LAST_WORD = regex.compile(r"(?r)(?:\w[\w.'’-]*)?")
_NUMBER_ALONE = regex.compile(rf"\W*{LIST_NUMBER}")
_STILL_TO_END = regex.compile(r"[;:，、،]|,(?!,)|[\s\"`]*[.。](?![.\w])")
_OPEN_ASIDE = regex.compile(r"(?r)(\w\W{0,2}[(\[（]|[「『《])[^()\[\]（）「」『』《》]{0,80}")
_ASIDE_CLOSES = regex.compile(r"[^(\[（]*[)\]）](?!\w)")
_ADDRESS = regex.compile(r"(?r)[/@=][!-~]*")
_CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")

_ORDINAL = regex.compile(r"\d{1,3}|[IVX]+")
_REST_OF_DATE = regex.compile(r"\d\d?\.\s?\d|\d{4}\b")
# Where "3rd" is "3." and a capital may follow it. In German, an article or preposition leads.
_GERMAN_LEAD = (
    r"d(?:e[mnrs]|ie|as)|(?:a|i|vo|zu|bei)m|zur|[kmsd]?eine?\w?|ihre?\w?|ab|bis|und|seit|ins"
)
_BEFORE_ORDINAL = {
    **dict.fromkeys(("az", "hu", "tr"), regex.compile("")),
    "de": regex.compile(rf"(?ri)^\W*|(?:\b(?:{_GERMAN_LEAD})|[^\w.])\s+|[-/]"),
    "und": regex.compile(rf"(?ri)\b(?:{_GERMAN_LEAD})\s+"),
}

_INTRODUCED = regex.compile(r"[:：,，]\s*[\p{Pi}\p{Ps}\"']")
_QUOTATIVE = regex.compile(
    r"と(?!ころ)|って|など|[のをがはに](?!\p{Hiragana})|(?:이?라|하)[고며는]"
)
_SPEAKER = regex.compile(
    r"(?:\p{Lu}[\w.]*\s){1,3}(?:said|says|asks?|(?:ask|answer|repli|shout|cri|yell|whisper|call)ed)"
    r"(?:\s\w+ly|\s(?:him|her|me|them|us))?[.,]|\p{Han}{0,8}[说說问問道喊叫]"
)


class _Stop(NamedTuple):
    """In `He left?"[1] (Then`: `He left`, `?`, `"`, `[1]`, a space, `(` and `Then`."""

    before: str
    marks: str
    closers: str
    notes: str
    gap: str
    openers: str
    after: str


def sentence_starts(text: str, language: str, skipped: int = 0) -> Iterator[int]:
    """The offset of each sentence but the first, looking past the `skipped` characters."""
    start = 0
    for found in _stops(language).finditer(text, skipped):
        stop, end = _Stop(text[start : found.start()][-500:], *found.groups()[:6]), found.end()
        is_alone = stop.openers[:2] == '" ' or (stop.openers[:1] == '"' and not stop.gap)
        if is_alone and stop.before.count('"') % 2:  # A straight quote closes what is open.
            stop, end = stop._replace(closers='"', openers=stop.openers[1:].lstrip()), end + 1
        if _ends(stop, language):
            yield (start := end)


@cache
def _stops(language: str) -> regex.Pattern[str]:
    space = _SPACE_AS_STOP if language in ("th", "lo") else "(*FAIL)"
    return regex.compile(_STOP % (_OWN_STOPS.get(language, ""), space))


def _ends(stop: _Stop, language: str) -> bool:
    if not (first := _LETTER.search(stop.before)) or _STILL_TO_END.match(stop.openers):
        return False
    if not (stop.gap or _needs_no_space(stop)):
        return False
    if not stop.closers and _is_in_aside(stop):
        return False
    is_chat = first[0].islower()  # A writer who uses no capitals starts no sentence with one.
    if stop.marks == "." and not (stop.closers or stop.notes):
        return _is_full_stop(stop, is_chat, language)
    if stop.after[0].islower():
        return is_chat and not (stop.closers or stop.openers or stop.marks.endswith(("..", "…")))
    is_quoted = stop.closers and not stop.closers.endswith((")", "]", "）"))
    return not (is_quoted and not stop.openers and _is_reported(stop, language))


def _needs_no_space(stop: _Stop) -> bool:
    if stop.marks[:1] in ".．:;…፡":
        is_cjk = _CJK.match(stop.before[-1]) and _CJK.match(stop.after)
        return stop.marks in ("::", "፡፡") or bool(is_cjk and stop.marks in ".．")
    return not stop.marks.isascii() or not (stop.after[0].islower() or _ADDRESS.match(stop.before))


def _is_in_aside(stop: _Stop) -> bool:
    """A round or square bracket that is not about to close is taken for a stray."""
    if not (aside := _OPEN_ASIDE.match(stop.before)):
        return False
    return aside[1] in "「『《" or bool(_ASIDE_CLOSES.match(stop.after))


def _is_full_stop(stop: _Stop, is_chat: bool, language: str) -> bool:
    """As against the stop of a list's number, an ordinal or an abbreviation."""
    word = _LAST_WORD.match(stop.before)[0]
    earlier = stop.before.removesuffix(word)
    if _NUMBER_ALONE.fullmatch(stop.before + "."):
        return False
    if stop.after[0].islower() and (word[-1:].isdigit() or (0 < len(word) < 5 and not is_chat)):
        return False
    if _ORDINAL.fullmatch(word):
        lead = _BEFORE_ORDINAL.get(language)
        if (lead and lead.match(earlier)) or (language != "en" and _REST_OF_DATE.match(stop.after)):
            return False
    return not is_abbreviation(word, stop.after, language, earlier.rstrip()[-1:].isdigit())


def _is_reported(stop: _Stop, language: str) -> bool:
    """Whether a quotation goes on to say who spoke, where no lower-case letter shows it."""
    if _QUOTATIVE.match(stop.after):
        return True
    if _INTRODUCED.search(stop.before) or stop.marks == ".":
        return False
    if stop.after[0].isupper() or stop.after[0].isdigit() or language in ("zh", "yue"):
        return bool(_SPEAKER.match(stop.after))
    return stop.marks[-1] in "?!？！؟"
