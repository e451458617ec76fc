import pytest

from coparse.corpora.ud_embedded import EmbeddedTreebanks
from coparse.dependency import DependencyParser, train


@pytest.fixture(scope="session")
def trees():
    return EmbeddedTreebanks().read("en_ewt", "train")


@pytest.fixture(scope="session")
def tiny_dependency_model(trees, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny-dependency-model")
    train(trees, out=folder, profile="smoke")
    return folder


@pytest.fixture(scope="session")
def tiny(tiny_dependency_model):
    return DependencyParser.from_pretrained(tiny_dependency_model, precision="fp32")


@pytest.fixture
def sample(root):
    return (root / "tests/fixtures/sample.conllu").read_text("utf-8")
