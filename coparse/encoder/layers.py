"""BERT's layers, run on sequences that are laid end to end.

Nearly all of a layer's work is in products that treat each piece alone, so they are done for a
whole batch at once, whatever its lengths. Only attention needs to know where a sequence ends.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}

_BERTS = ("bert", "roberta", "xlm-roberta", "camembert")
_SHORT = 64


def has_bert_layers(config: Any) -> bool:
    return config.model_type in _BERTS and not config.is_decoder


def has_fast_int8(device: torch.device) -> bool:
    """Without AVX-512 VNNI, oneDNN sums integer products in 16 bits, which can overflow."""
    return device.type == "cpu" and torch.cpu._is_vnni_supported()


def transform(layer: Any, states: Tensor, lens: Sequence[int]) -> Tensor:
    """One layer, [pieces, hidden] in and out. It is fastest if equal `lens` are neighbours."""
    attention = layer.attention.self
    runs = [(len(list(run)), length) for length, run in groupby(lens)]
    sizes = [count * length for count, length in runs]
    inputs = (f(states).split(sizes) for f in (attention.query, attention.key, attention.value))
    contexts = []
    for run, *parts in zip(runs, *inputs, strict=True):
        query, key, value = (
            part.view(*run, attention.num_attention_heads, -1).transpose(1, 2) for part in parts
        )
        contexts.append(_attend(query, key, value).transpose(1, 2).reshape(parts[0].shape))
    states = layer.attention.output(torch.cat(contexts), states)
    return layer.output(layer.intermediate(states), states)


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """On a CPU, the fused kernel is slow for gradients, and for short sequences in bf16."""
    if query.is_cpu and query.requires_grad:
        return (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1) @ value
    dtype = torch.float32 if query.is_cpu and query.shape[-2] <= _SHORT else query.dtype
    inputs = query.to(dtype), key.to(dtype), value.to(dtype)
    return functional.scaled_dot_product_attention(*inputs).to(query.dtype)


def freeze(layers: nn.Module, precision: str) -> nn.Module:
    """Trade the layers' gradients for speed, in place."""
    layers.eval().requires_grad_(False)
    for parent in list(layers.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear) and precision == "int8":
                setattr(parent, name, _Int8Linear(child))
            elif isinstance(child, nn.Linear) and _PrepackedLinear.suits(child.weight):
                setattr(parent, name, _PrepackedLinear(child))
    return layers


class _PrepackedLinear(nn.Module):
    """oneDNN's product, with the weights put in its order once and not at every call.

    These are the two operators that torch.compile itself uses for a frozen linear layer.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), 1024)
        self.bias = linear.bias

    @staticmethod
    def suits(weight: Tensor) -> bool:
        if not (weight.is_cpu and torch.backends.mkldnn.is_available()):
            return False
        is_native = weight.dtype == torch.bfloat16 and torch.cpu._is_avx512_bf16_supported()
        return is_native or weight.dtype == torch.float32

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")


class _Int8Linear(nn.Module):
    """Products of 8-bit integers. Each piece has its own scale, whatever else is in its batch."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = _quantise(linear.weight)
        packed = torch.ops.onednn.qlinear_prepack(weight, [1024, linear.in_features])
        self.weight = packed, scale.flatten().float(), torch.zeros(len(weight), dtype=torch.long)
        self.bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        integers, scale = _quantise(inputs)
        # oneDNN is fast only if the input is unsigned. Flipping the top bit adds 128.
        unsigned = integers.view(torch.uint8).bitwise_xor_(128)
        products = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, 128, *self.weight, None, 1.0, 0, inputs.dtype, "none", [], ""
        )
        return torch.addcmul(self.bias, products, scale, out=products)


def _quantise(rows: Tensor) -> tuple[Tensor, Tensor]:
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scale = largest.clamp_(min=1e-8) / 126  # Rounding may add one.
    return (rows / scale).round_().to(torch.int8), scale
