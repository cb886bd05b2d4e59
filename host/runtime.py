"""Opening a model on onnxruntime."""

from pathlib import Path

import onnxruntime


def open_session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A thread that spins after its work is done takes a core from the next model.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Both would hold on to the most memory that any pass ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
