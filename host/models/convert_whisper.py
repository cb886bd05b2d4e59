"""Turning Whisper's published safetensors into the folder that WhisperModel loads, without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from host.hearing.whisper.model import FORMAT
from host.models.whisper_graphs import Weights, write_decoder_graph, write_encoder_graph, write_memory_graph

SOURCE_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")


def convert(source: Path, target: Path) -> None:
    """`source` holds SOURCE_FILES. `target` is made if it is missing."""
    config = json.loads((source / "config.json").read_text("utf-8"))
    generation = json.loads((source / "generation_config.json").read_text("utf-8"))
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    weights = read_weights(source)
    target.mkdir(parents=True, exist_ok=True)
    write_encoder_graph(weights, config["encoder_layers"], config["encoder_attention_heads"], target / "encoder.onnx")
    write_memory_graph(weights, layers, heads, target / "memory.onnx")
    write_decoder_graph(weights, layers, heads, generation["alignment_heads"], target / "decoder.onnx")
    np.save(target / "tokens.npy", weights("decoder.embed_tokens.weight").astype(np.float16))
    np.save(target / "positions.npy", weights("decoder.embed_positions.weight"))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    description = {"format": FORMAT, "layers": layers, "heads": heads}
    (target / "whisper.json").write_text(json.dumps(description), "utf-8")


def read_weights(source: Path) -> Weights:
    def read(name: str) -> NDArray[np.float32]:
        with safe_open(source / "model.safetensors", "numpy") as tensors:
            return np.asarray(tensors.get_tensor(f"model.{name}"), np.float32)

    return read
