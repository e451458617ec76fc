"""Frozen layers, made fast: products in oneDNN's own order, or in 8-bit integers."""

import torch
from torch import Tensor, nn

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def has_fast_int8(device: torch.device) -> bool:
    return device.type == "cpu" and torch.cpu._is_avx2_supported()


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
        # Without VNNI, oneDNN sums two products in 16 bits. With 7-bit weights none overflows.
        weight, scale = _quantise(linear.weight, 126 if torch.cpu._is_vnni_supported() else 63)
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


def _quantise(rows: Tensor, limit: int = 126) -> tuple[Tensor, Tensor]:
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scale = largest.clamp_(min=1e-8) / limit  # Rounding may add one.
    return (rows / scale).round_().to(torch.int8), scale
