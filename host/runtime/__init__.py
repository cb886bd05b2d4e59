"""Opening a model on onnxruntime."""

import tempfile
from pathlib import Path

import onnxruntime
from numpy._core._multiarray_umath import __cpu_features__

# Windows has a second kind of telemetry, which ignores ORT_DISABLE_TELEMETRY.
onnxruntime.disable_telemetry_events()


def has_block_products() -> bool:
    """Whether onnxruntime has a kernel for 8-bit MatMulNBits here. Without one it unpacks every weight on every run."""
    return bool(__cpu_features__.get("AVX2") or __cpu_features__.get("ASIMDDP"))


def open_session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    if has_block_products():
        return _session(path, threads)
    from host.runtime.integer_products import write_with_integer_products

    with tempfile.TemporaryDirectory() as folder:
        write_with_integer_products(path, Path(folder) / path.name)
        return _session(Path(folder) / path.name, threads)


def _session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A thread that spins after its work is done takes a core from the next model.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Both would hold on to the most memory that any pass ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
