"""Text and dependency trees for LaTeX."""

import unicodedata
from collections.abc import Sequence

_SPELLINGS = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "#$%_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''"},
        "&": r"\char38{}",  # tikz-dependency parts its words with \&.
        **{
            "≤": r"$\leq$",
            "≥": r"$\geq$",
            "×": r"$\times$",
            "−": "$-$",
            "✓": r"$\surd$",
            "✗": r"$\times$",
        },
        **{"τ": r"$\tau$", "η": r"$\eta$", "σ": r"$\sigma$"},
    }
)
_MATHS_ONLY_ALONE = "τησ"
_JOINERS = "\u200c\u200d"  # They are part of the spelling of Persian and Indic words.


def latex_text(text: str) -> str:
    """It typesets as itself. pdfLaTeX knows Latin letters; other scripts need LuaLaTeX."""
    composed = unicodedata.normalize("NFC", text)
    visible = "".join(c for c in composed if unicodedata.category(c)[0] != "C" or c in _JOINERS)
    is_greek = any("α" <= c <= "ω" and c not in _MATHS_ONLY_ALONE for c in visible)
    return "".join(c if is_greek and c.isalpha() else c.translate(_SPELLINGS) for c in visible)


def tikz_dependency(words: Sequence[str], heads: Sequence[int], relations: Sequence[str]) -> str:
    if not words:
        return ""
    text = r" \& ".join(f"{{{latex_text(word)}}}" for word in words)
    arcs = (
        (rf"\depedge{{{head}}}" if head else r"\deproot") + f"{{{word}}}{{{latex_text(relation)}}}"
        for word, (head, relation) in enumerate(zip(heads, relations, strict=True), 1)
    )
    opening = r"\begin{dependency}", r"\begin{deptext}", rf"{text} \\", r"\end{deptext}"
    return "\n".join([*opening, *arcs, r"\end{dependency}"])
