import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "coparse"
# A folder may import only those before it.
ORDER = [
    *("errors", "settings", "runtime", "text", "storage", "display", "encoder", "corpora"),
    *("evaluation", "dependency", "constituency", "experiments", "research", "report"),
    *("integrations", "cli"),
]
FORBIDDEN = {
    "evaluation": ("coparse.storage.records", "torch"),
    "report": ("coparse.experiments", "coparse.encoder", "torch"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", sorted(path.name for path in PACKAGE.glob("[a-z]*/")))
def test_no_import_points_upward(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        allowed = ORDER[: ORDER.index(folder) + 1]
        for name in imports(path):
            package, part, *_ = [*name.split("."), ""]
            assert package != "coparse" or part in allowed, f"{path} imports {name}"
            assert not name.startswith(("tools", *FORBIDDEN.get(folder, ()))), f"{path}: {name}"
