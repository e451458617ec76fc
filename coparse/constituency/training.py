"""From raw text to a saved parser."""

from collections.abc import Sequence
from pathlib import Path

from coparse.constituency.parser import Parser
from coparse.constituency.student.distillation import distil
from coparse.runtime.distributed import is_first
from coparse.settings import StudentSettings
from coparse.storage.checkpoints import resumable
from coparse.text.sentence import Sentence


def train_parser(
    text: Sequence[Sentence], language: str, settings: StudentSettings, seed: int, folder: Path
) -> None:
    """Train and save a parser. An interrupted run resumes from its last finished stage."""
    with resumable("train", ([s.tokens for s in text], settings, seed)) as checkpoints:
        distilled = distil(text, settings, seed, checkpoints)
        if is_first():
            Parser(distilled.word_vectors, distilled.students[-1], language).save_pretrained(folder)
