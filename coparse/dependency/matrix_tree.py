"""Sums over all non-projective trees with one root, by the Matrix-Tree theorem (equation 2).

`scores` is [batch, n + 1, n + 1], and `scores[b, h, c]` is s[h, c], for the arc from head h to word
c. Node 0 is the root, and sentence b has `lens[b]` words.
"""

from typing import Any

import torch
from torch import Tensor

# Past this, cancellation has taken half of a double's digits.
_ILL_CONDITIONED = 1e8


def normalise_locally(scores: Tensor, lens: Tensor) -> Tensor:
    """Make each word's scores a log-distribution over its possible heads."""
    nodes = torch.arange(scores.shape[1], device=scores.device)
    is_head = (nodes[:, None] <= lens[:, None, None]) & (nodes[:, None] != nodes)
    return scores.masked_fill(~is_head, -torch.inf).log_softmax(1)


def tree_loss(scores: Tensor, heads: Tensor, lens: Tensor) -> Tensor:
    """Each sentence's -log p(y | x). `heads` is [batch, n], padded with 0."""
    scores = normalise_locally(scores, lens)
    gold = scores[:, :, 1:].gather(1, heads[:, None]).squeeze(1)
    return _LogPartition.apply(scores, lens) - gold.where(_is_word(scores, lens), 0).sum(1)


@torch.no_grad()
def partition(scores: Tensor, lens: Tensor) -> tuple[Tensor, Tensor]:
    """log Z, [batch], and each arc's marginal probability, for locally normalised scores."""
    home = scores.device if scores.is_cuda else "cpu"  # Apple's GPUs have no doubles.
    doubles, lens = scores.to(home).double(), lens.to(home)
    is_word = _is_word(doubles, lens)
    weights = doubles[:, :, 1:].exp() * is_word[:, None]
    roots, arcs = weights[:, 0], weights[:, 1:]

    # Koo et al. (2007): the Laplacian, with the root's weights for its first row.
    laplacian = torch.diag_embed(arcs.sum(1) + ~is_word) - arcs
    laplacian[:, 0] = roots
    factors, pivots, _ = torch.linalg.lu_factor_ex(laplacian)
    log_z = factors.diagonal(0, 1, 2).abs().log().sum(1)
    identity = torch.eye(arcs.shape[1], dtype=arcs.dtype, device=home).expand_as(arcs)
    slopes = torch.linalg.lu_solve(factors, pivots, identity).mT
    is_sound = slopes.abs().amax((1, 2)) < _ILL_CONDITIONED

    marginals = torch.zeros_like(doubles)
    marginals[:, 0, 1:] = roots * slopes[:, 0]
    slopes[:, 0] = 0
    marginals[:, 1:, 1:] = arcs * (slopes.diagonal(0, 1, 2)[:, None] - slopes)

    for b in (~is_sound).nonzero().flatten().tolist():
        with torch.enable_grad():
            own = doubles[b].clone().requires_grad_()
            total = _eliminate(own[: lens[b] + 1, : lens[b] + 1])
        log_z[b], marginals[b] = total, torch.autograd.grad(total, own)[0]
    return log_z.to(scores), marginals.to(scores)


def _eliminate(scores: Tensor) -> Tensor:
    """The same determinant for one sentence, by an elimination that never subtracts.

    It is slower, but exact where a cycle is so sure of itself that the Laplacian is singular in
    floating point. Taking out word k joins each arc into k to each arc out of it. The root is left
    out of every pivot but the last, which is what allows it only one child.
    """
    log_z = scores.new_zeros(())
    scores = scores.nan_to_num(neginf=-1e100)  # Two infinities have no gradient between them.
    for k in range(len(scores) - 1, 1, -1):
        pivot = scores[1:k, k].logsumexp(0)
        scores = torch.logaddexp(scores[:k, :k], scores[:k, k, None] + scores[k, :k] - pivot)
        log_z = log_z + pivot
    return log_z + scores[0, 1]


class _LogPartition(torch.autograd.Function):
    """The gradient of log Z is the marginals."""

    @staticmethod
    def forward(context: Any, scores: Tensor, lens: Tensor) -> Tensor:
        log_z, marginals = partition(scores, lens)
        context.save_for_backward(marginals)
        return log_z

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor, None]:
        return context.saved_tensors[0] * slope[:, None, None], None


def _is_word(scores: Tensor, lens: Tensor) -> Tensor:
    return torch.arange(scores.shape[1] - 1, device=scores.device) < lens[:, None]
