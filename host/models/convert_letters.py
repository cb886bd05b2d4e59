"""Turning wav2vec 2.0's published safetensors into the ONNX graph that LetterModel runs, without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from host.models.whisper_graphs import Graph


def convert(source: Path, target: Path) -> None:
    """ctranslate2's own Wav2Vec2 spec fits only the large models, whose layers are normalised in another order."""

    def weights(name: str) -> NDArray[np.float32]:
        with safe_open(source / "model.safetensors", "numpy") as tensors:
            return np.asarray(tensors.get_tensor(name if "lm_head" in name else f"wav2vec2.{name}"), np.float32)

    config = json.loads((source / "config.json").read_bytes())
    target.mkdir(parents=True, exist_ok=True)
    _write_features(Graph(weights, config["num_attention_heads"]), config["conv_stride"], target)
    graph = Graph(weights, config["num_attention_heads"])
    state = graph.input("features")
    state = graph.op("Add", state, _positions(graph, state, config["num_conv_pos_embedding_groups"]))
    state = graph.norm(state, "encoder.layer_norm")
    for layer in range(config["num_hidden_layers"]):
        state = _layer(graph, state, f"encoder.layers.{layer}")
    graph.output("letters", graph.op("LogSoftmax", graph.linear(state, "lm_head")))
    graph.save(target / "letters.onnx")
    shutil.copyfile(source / "vocab.json", target / "vocab.json")


def _write_features(graph: Graph, strides: list[int], target: Path) -> None:
    """The first layer is normalised over the whole utterance. That is an input, so that the graph can run on pieces."""
    state = graph.input("samples")
    for layer, stride in enumerate(strides):
        name = f"feature_extractor.conv_layers.{layer}"
        kernel = graph.weights(f"{name}.conv.weight")
        state = graph.op("Conv", state, kernel, strides=[stride])
        if layer == 0:
            np.save(target / "filters.npy", kernel[:, 0])
            scale, shift = (graph.weights(f"{name}.layer_norm.{part}") for part in ("weight", "bias"))
            state = graph.op("BatchNormalization", state, scale, shift, graph.input("mean"), graph.input("variance"))
        state = graph.op("Gelu", state)
    normal = graph.norm(graph.op("Transpose", state, perm=[0, 2, 1]), "feature_projection.layer_norm")
    graph.output("features", graph.linear(normal, "feature_projection.projection"))
    graph.save(target / "features.onnx")


def _positions(graph: Graph, state: str, groups: int) -> str:
    name = "encoder.pos_conv_embed.conv"
    direction, length, bias = (graph.weights(f"{name}.{part}") for part in ("weight_v", "weight_g", "bias"))
    kernel = direction * length / np.linalg.norm(direction, axis=(0, 1), keepdims=True)
    half = kernel.shape[-1] // 2
    across = graph.op("Transpose", state, perm=[0, 2, 1])
    mixed = graph.op("Conv", across, kernel, bias, group=groups, pads=[half, half - 1])
    return graph.op("Transpose", graph.op("Gelu", mixed), perm=[0, 2, 1])


def _layer(graph: Graph, state: str, name: str) -> str:
    keys, values = (graph.by_head(state, f"{name}.attention.{part}_proj") for part in "kv")
    attended, _ = graph.attend(state, f"{name}.attention", keys, values, graph.op("Identity", np.zeros(1, np.float32)))
    state = graph.norm(graph.op("Add", state, attended), f"{name}.layer_norm")
    wide = graph.op("Gelu", graph.linear(state, f"{name}.feed_forward.intermediate_dense"))
    narrow = graph.linear(wide, f"{name}.feed_forward.output_dense")
    return graph.norm(graph.op("Add", state, narrow), f"{name}.final_layer_norm")
