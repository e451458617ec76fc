"""`coparse data` and `coparse cache`: what is on this machine."""

import shutil
from typing import Annotated

from typer import Argument, Option

from coparse.storage.files import cache_folder, features_folder


def data(name: Annotated[str | None, Argument(help="A corpus to fetch.")] = None) -> None:
    """List the corpora with their licences, or fetch one."""
    from coparse.corpora.catalogue import SOURCES, availability, load_corpus
    from coparse.corpora.ud import load_ud

    if name is None:
        for corpus, source in SOURCES.items():
            print(f"{corpus}: {availability(corpus)}\n  {source.credit}\n  {source.licence}")
    elif name == "ud":
        ud = load_ud()
        treebanks = {treebank for treebank, _ in ud.files}
        print(f"ud: {ud.edition}, {len(treebanks)} treebanks\n  {SOURCES[name].licence}")
    else:
        sizes = (f"{len(trees)} {split}" for split, trees in load_corpus(name).splits.items())
        print(f"{name}: {', '.join(sizes)} sentences\n  {SOURCES[name].licence}")


def cache(
    clear: Annotated[bool, Option("--clear", help="Delete the encoder's cached vectors.")] = False,
) -> None:
    """Show what the cache holds."""
    if clear and features_folder().exists():
        shutil.rmtree(features_folder())
    print(cache_folder())
    for folder in sorted(cache_folder().glob("*/")):
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        print(f"  {folder.name:14}{size / 1e9:7.2f} GB")
