"""Arrays on a GPU, which the library reads in place through DLPack."""

from typing import Any

from hannan import _core
from hannan._arrays import check_dimensions

_CUDA_MEMORY = 2, 13  # DLPack's kDLCUDA and kDLCUDAManaged
_LEGACY_STREAM = 1  # the library's own stream waits for this one


def as_device_tensor(values: Any, name: str) -> Any:
    """A DLPack capsule, or None unless the values are on one GPU and this build can use it."""
    if not (_core.built_with_cuda and hasattr(values, "__dlpack_device__")):
        return None
    try:
        if values.__dlpack_device__()[0] not in _CUDA_MEMORY:
            return None
    except BufferError:  # JAX has spread it over several devices
        return None
    check_dimensions(values, 2, name)
    if getattr(values, "requires_grad", False):
        values = values.detach()
    return values.__dlpack__(stream=_LEGACY_STREAM)
