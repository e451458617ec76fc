import pytest


@pytest.fixture
def parse(coparse, tiny_model, tmp_path):
    def run(content, *options):
        (tmp_path / "in.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return coparse("parse", tmp_path / "in.txt", "--model", tiny_model, *options)

    return run


@pytest.fixture
def text_file(text, tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("\n".join(" ".join(sentence.tokens) for sentence in text), encoding="utf-8")
    return path
