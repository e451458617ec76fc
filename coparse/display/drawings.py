"""Trees and arcs as SVG, whose text the browser renders in any script."""

import html
import math
import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from coparse.display.html import Html
from coparse.text.sentence import Offsets

_LEVEL, MARGIN, _LABEL = 20, 8, 16
_LABEL_STYLE = 'fill="currentColor" font-size="12" font-weight="bold"'
_CROSSING = 'stroke="#d55e00" stroke-width="2.5" stroke-dasharray="5 3"'
_PLAIN = 'stroke="currentColor" stroke-width="1.2"'


def draw_tree(
    tokens: Sequence[str],
    spans: Sequence[Offsets],
    crossing: Collection[Offsets] = (),
    labels: Sequence[str] | None = None,
) -> Html:
    """Each span is a bracket over its children. Those in `crossing` are dashed and crossed."""
    edges = list(
        accumulate((max(text_width(token) + 9, 40 * bool(labels)) for token in tokens), initial=0)
    )
    # A node is where its line meets its parent's bracket: (x, height), keyed by its first token.
    nodes = {i: ((edges[i] + edges[i + 1]) / 2, 0) for i in range(len(tokens))}
    shapes, top = [], 0
    named = [*zip(spans, labels, strict=True)][::-1] if labels else [(s, "") for s in set(spans)]
    for (start, end), label in sorted(named, key=lambda pair: pair[0][1] - pair[0][0]):
        if end - start < 2 and not label:
            continue
        children = [nodes.pop(i) for i in range(start, end) if i in nodes]
        top = max(top, height := max(h for _, h in children) + _LEVEL)
        left, right = children[0][0], children[-1][0]
        nodes[start] = ((left + right) / 2, height + _LABEL * bool(label))
        if label:
            top = max(top, height + _LABEL)
            shapes.append(svg_text(label, (left + right) / 2, -height - 4, _LABEL_STYLE))
        path = f"M{left} {-height}H{right}" + "".join(f"M{x} {-height}V{-h}" for x, h in children)
        wrong = (start, end) in crossing
        shapes.append(f'<path d="{path}" fill="none" {_CROSSING if wrong else _PLAIN}/>')
        if wrong:
            shapes.append(
                svg_text("×", right + 7, -height + 5, 'fill="#d55e00" font-weight="bold"')
            )
    shapes += [svg_text(token, (edges[i] + edges[i + 1]) / 2, 15) for i, token in enumerate(tokens)]
    description = f"A tree over: {' '.join(tokens)}"
    return svg(shapes, (0, -top - MARGIN, edges[-1] + MARGIN, top + 30), description)


def draw_arcs(words: Sequence[str], heads: Sequence[int], relations: Sequence[str]) -> Html:
    """An arrow from each word's head, above the arrows that it spans. Words count from 1."""
    edges = list(accumulate((max(text_width(word) + 12, 58) for word in words), initial=0))
    xs = [0.0, *((left + right) / 2 for left, right in pairwise(edges))]
    levels, shapes = [0] * len(xs), []  # The highest arc over the gap after each word.
    arcs = [*enumerate(zip(heads, relations, strict=True), 1)]
    for word, (head, relation) in sorted(arcs, key=lambda a: (not a[1][0], abs(a[1][0] - a[0]))):
        first, last = sorted((word, head)) if head else (0, len(xs))
        levels[first:last] = [level := max(levels[first:last]) + 1] * (last - first)
        x, y = xs[word], -(_LEVEL + 4) * level
        source = xs[head] + math.copysign(6, word - head) if head else x
        start = f"M{source} 0V{y}H{x}" if head else f"M{x} {y}"
        shapes += [
            f'<path d="{start}V0m-3 -6l3 6l3 -6" fill="none" {_PLAIN}/>',
            svg_text(relation, (source + x) / 2, y - 4, 'fill="currentColor" font-size="11"'),
        ]
    shapes += [svg_text(word, x, 16) for word, x in zip(words, xs[1:], strict=True)]
    top = (_LEVEL + 4) * max(levels) + 2 * MARGIN
    description = f"Dependency arcs over: {' '.join(words)}"
    return svg(shapes, (0, -top, edges[-1] + MARGIN, top + 24), description)


def standalone(drawing: Html) -> str:
    """The same picture as a file of its own, on one line."""
    opening = '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" '
    return re.sub(r' style="[^"]*"', "", drawing.markup.replace("<svg ", opening, 1), count=1)


def xml_escape(text: str) -> str:
    """XML cannot hold control characters at all, so they show as replacement marks."""
    return html.escape("".join("\ufffd" if _is_not_xml(c) else c for c in text))


def _is_not_xml(character: str) -> bool:
    return unicodedata.category(character) == "Cc" or character in "\ufffe\uffff"


def text_width(text: str) -> int:
    return math.ceil(sum(13 if unicodedata.east_asian_width(c) in "WF" else 7.2 for c in text))


def svg_text(
    text: str, x: float, y: float, style: str = 'fill="currentColor"', anchor: str = "middle"
) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{xml_escape(text)}</text>'


def svg(shapes: list[str], box: tuple[int, int, int, int], description: str) -> Html:
    """It shrinks to fit the page down to two thirds of its size, and then scrolls."""
    return Html(
        f'<svg viewBox="{" ".join(map(str, box))}" role="img" '
        f'aria-label="{xml_escape(description)}" '
        f'style="width: 100%; max-width: {box[2]}px; min-width: {box[2] * 2 // 3}px" '
        f'font-size="13" width="{box[2]}">{"".join(shapes)}</svg>'
    )
