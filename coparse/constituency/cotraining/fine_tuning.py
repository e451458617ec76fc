"""The paper's own classifier: the whole encoder, fine-tuned as in appendix A.1."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification

from coparse.constituency.learners import Examples
from coparse.constituency.views import View
from coparse.encoder import Encoder, String
from coparse.runtime.distributed import own_share, sharded, sum_gradients
from coparse.runtime.progress import progress
from coparse.settings import FineTuning
from coparse.storage.checkpoints import Weights
from coparse.text.sentence import Span


@dataclass(frozen=True)
class FineTuner:
    encoder: Encoder
    view: View
    settings: FineTuning

    def fit(self, examples: Examples, seed: int, previous: Weights | None = None) -> Weights:
        """Train until the loss on a held-out fifth stops falling, and return the best weights."""
        torch.manual_seed(seed)
        training, validation = examples.split(random.Random(seed))
        spans, labels = training.spans, training.labels.long()
        model = self._new_model()
        model.activation_checkpointing_enable()
        optimiser = torch.optim.Adam(model.parameters(), lr=self.settings.learning_rate)
        batches = [
            batch
            for _ in range(self.settings.max_epochs)
            for batch in torch.randperm(len(spans)).split(self.settings.batch_size)
        ]
        best: Weights = {}
        best_loss, setbacks = math.inf, 0
        for step, batch in enumerate(progress(batches, f"fine-tuning {self.view.name}"), 1):
            if share := list(own_share(batch.tolist())):
                inputs = self._inputs([self.view.string(spans[i]) for i in share])
                with self.encoder.mixed_precision():
                    output = model.train()(**inputs, labels=labels[share].to(model.device))
                (output.loss * len(share) / len(batch)).backward()
            sum_gradients(model.parameters())
            optimiser.step()
            optimiser.zero_grad()
            if step % self.settings.validate_every and step < len(batches):
                continue
            logits = self._logits(model, validation.spans)
            loss = torch.binary_cross_entropy_with_logits(logits, validation.labels).mean().item()
            if loss < best_loss or not best:
                best = {name: w.to("cpu", copy=True) for name, w in model.state_dict().items()}
                best_loss, setbacks = loss, 0
            elif (setbacks := setbacks + 1) == self.settings.patience:
                break
        return best

    def logits(self, classifiers: Sequence[Weights], spans: Sequence[Span]) -> Tensor:
        model, rows = self._new_model(), []
        for weights in classifiers:
            model.load_state_dict(weights)
            rows.append(self._logits(model, spans))
        return torch.stack(rows)

    def _new_model(self) -> Any:
        kind = AutoModelForSequenceClassification
        return self.encoder.load(kind, num_labels=2, dtype=torch.float32).to(self.encoder.device)

    @torch.no_grad()
    def _logits(self, model: Any, spans: Sequence[Span]) -> Tensor:
        """Each distinct string is scored once, in a batch of others about as long."""
        strings = [self.view.string(span) for span in spans]
        distinct, size = sorted(dict.fromkeys(strings), key=len), 4 * self.settings.batch_size

        def score(share: Sequence[String]) -> Tensor:
            classes = torch.empty(len(share), 2)
            for first in progress(range(0, len(share), size), "scoring spans"):
                with self.encoder.mixed_precision():
                    output = model.eval()(**self._inputs(share[first : first + size]))
                classes[first : first + size] = output.logits
            return classes[:, 1] - classes[:, 0]

        places = {string: i for i, string in enumerate(distinct)}
        return sharded(score, distinct)[[places[string] for string in strings]]

    def _inputs(self, strings: Sequence[String]) -> Any:
        encoder, limit = self.encoder, self.settings.max_pieces - 2
        pieces = ([piece for token in s for piece in encoder.pieces(token)] for s in strings)
        ids = [encoder.delimit(string[:limit]) for string in pieces]
        return encoder.tokenizer.pad({"input_ids": ids}, return_tensors="pt").to(encoder.device)
