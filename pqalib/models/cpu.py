"""Speed and memory on a CPU.

torch's own linear layer rearranges its weights on every call, which is most of the work when the
batch is a few dozen rows. oneDNN can do that once. The results differ only in rounding.
"""

from __future__ import annotations

import ctypes
import gc
import platform

import torch

# T5 looks at the weight of this layer before each use, and unpacking it is slow.
_READ_AT_EVERY_CALL = ("wo",)


class PrepackedLinear(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        self.bias = linear.bias
        self._packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), None)

    @property
    def weight(self) -> torch.Tensor:
        """For the few architectures that read a layer's weight instead of calling it."""
        return self._packed.to_dense()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self._packed, self.bias, "none", [], "")


def prepack_linear_layers(network: torch.nn.Module) -> None:
    """For inference only. Does nothing on other devices, dtypes or builds of torch."""
    x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not (x86 and hasattr(torch.ops.mkldnn, "_reorder_linear_weight")):
        return
    for name, layer in network.named_children():
        if type(layer) is not torch.nn.Linear or name in _READ_AT_EVERY_CALL:
            prepack_linear_layers(layer)
        elif layer.weight.device.type == "cpu" and layer.weight.dtype == torch.float32:
            setattr(network, name, PrepackedLinear(layer))


def release_freed_memory() -> None:
    """glibc keeps what torch frees, which adds up to gigabytes over a few models."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
