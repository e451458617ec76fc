"""A student of trees that another parser has given."""

from collections.abc import Mapping

from coparse.constituency.student.network import Student, train_student
from coparse.constituency.student.scorer import StudentScorer
from coparse.constituency.student.word_vectors import WordVectors
from coparse.encoder import Encoder
from coparse.text.sentence import Offsets, Sentence

Lessons = Mapping[Sentence, list[Offsets]]
"""Each sentence's tree, as spans of words."""


def teach(lessons: Lessons, encoder: Encoder, steps: int, seed: int = 0) -> StudentScorer:
    sentences = list(lessons)
    vectors = WordVectors.measure(encoder, sentences)
    weights = train_student(vectors.for_training(sentences), list(lessons.values()), steps, seed)
    return StudentScorer(vectors, Student.from_weights(weights))
