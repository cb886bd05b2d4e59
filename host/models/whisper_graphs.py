"""Whisper as ONNX graphs: an encoder that can leave frames out, and a decoder that reads a tree of texts in one pass.

The usual runtimes encode 30 s whatever was said, and decode one text at a time.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]
_BLOCK = 128
_HEAD_WIDTH = 64


class Graph:
    def __init__(self, weights: Weights, heads: int) -> None:
        self.weights = weights
        self.heads = heads
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def product(self, value: str, matrix: NDArray[np.float32]) -> str:
        """In eight bits, scaled block by block, so that one text's score never depends on the others in its pass."""
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / 127
        packed = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        settings = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", value, packed, scales, domain="com.microsoft", **settings)

    def linear(self, value: str, name: str, scale: float = 1.0) -> str:
        product = self.product(value, self.weights(f"{name}.weight") * scale)
        return product if name.endswith("k_proj") else self.op("Add", product, self.weights(f"{name}.bias") * scale)

    def norm(self, value: str, name: str) -> str:
        return self.op("LayerNormalization", value, self.weights(f"{name}.weight"), self.weights(f"{name}.bias"))

    def by_head(self, value: str, name: str) -> str:
        """Queries and values as [head, position, width]; keys with the last two swapped."""
        projected = self.linear(value, name, _HEAD_WIDTH**-0.5 if name.endswith("q_proj") else 1.0)
        split = self.op("Reshape", projected, np.array([-1, self.heads, _HEAD_WIDTH], np.int64))
        return self.op("Transpose", split, perm=[1, 2, 0] if name.endswith("k_proj") else [1, 0, 2])

    def attend(self, value: str, name: str, keys: str, values: str, mask: str) -> tuple[str, str]:
        scores = self.op("MatMul", self.by_head(value, f"{name}.q_proj"), keys)
        attention = self.op("Softmax", self.op("Add", scores, mask))
        mixed = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        merged = self.op("Reshape", mixed, np.array([-1, self.heads * _HEAD_WIDTH], np.int64))
        return self.linear(merged, f"{name}.out_proj"), attention

    def feed_forward(self, state: str, name: str) -> str:
        wide = self.op("Gelu", self.linear(self.norm(state, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", state, self.linear(wide, f"{name}.fc2"))

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, self._outputs, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)


def write_encoder_graph(weights: Weights, layers: int, heads: int, path: Path) -> None:
    """Encodes the chosen `frames` of a spectrogram, each at its one of `places` in the window."""
    graph = Graph(weights, heads)
    state, mask = graph.input("mel"), graph.input("mask")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        filters = weights(f"{name}.weight"), weights(f"{name}.bias")
        state = graph.op("Gelu", graph.op("Conv", state, *filters, pads=[1, 1], strides=[stride]))
    state = graph.op("Transpose", graph.op("Squeeze", state, np.array([0], np.int64)))
    frames, places = (graph.input(name, onnx.TensorProto.INT64) for name in ("frames", "places"))
    positions = graph.op("Gather", weights("encoder.embed_positions.weight"), places)
    state = graph.op("Add", graph.op("Gather", state, frames), positions)
    for layer in range(layers):
        name = f"encoder.layers.{layer}"
        normal = graph.norm(state, f"{name}.self_attn_layer_norm")
        keys, values = (graph.by_head(normal, f"{name}.self_attn.{part}_proj") for part in "kv")
        state = graph.op("Add", state, graph.attend(normal, f"{name}.self_attn", keys, values, mask)[0])
        state = graph.feed_forward(state, name)
    graph.output("encoded", graph.norm(state, "encoder.layer_norm"))
    graph.save(path)


def write_memory_graph(weights: Weights, layers: int, heads: int, path: Path) -> None:
    """From the encoder's output to the keys and values that each decoder layer attends to."""
    graph = Graph(weights, heads)
    encoded = graph.input("encoded")
    for layer in range(layers):
        name = f"decoder.layers.{layer}.encoder_attn"
        graph.output(f"audio_keys{layer}", graph.by_head(encoded, f"{name}.k_proj"))
        graph.output(f"audio_values{layer}", graph.by_head(encoded, f"{name}.v_proj"))
    graph.save(path)


def write_decoder_graph(
    weights: Weights, layers: int, heads: int, alignment_heads: Sequence[Sequence[int]], path: Path
) -> None:
    """From embedded tokens, each masked to see only its ancestors, to what may follow each and where it is heard."""
    graph = Graph(weights, heads)
    state, mask, audio_mask = graph.input("embedded"), graph.input("mask"), graph.input("audio_mask")
    aligned = []
    for layer in range(layers):
        name = f"decoder.layers.{layer}"
        normal = graph.norm(state, f"{name}.self_attn_layer_norm")
        new_keys, new_values = (graph.by_head(normal, f"{name}.self_attn.{part}_proj") for part in "kv")
        keys = graph.op("Concat", graph.input(f"keys{layer}"), new_keys, axis=2)
        values = graph.op("Concat", graph.input(f"values{layer}"), new_values, axis=1)
        graph.output(f"next_keys{layer}", keys)
        graph.output(f"next_values{layer}", values)
        state = graph.op("Add", state, graph.attend(normal, f"{name}.self_attn", keys, values, mask)[0])

        normal = graph.norm(state, f"{name}.encoder_attn_layer_norm")
        keys, values = graph.input(f"audio_keys{layer}"), graph.input(f"audio_values{layer}")
        heard, attention = graph.attend(normal, f"{name}.encoder_attn", keys, values, audio_mask)
        state = graph.op("Add", state, heard)
        if chosen := [head for at, head in alignment_heads if at == layer]:
            aligned.append(graph.op("Gather", attention, np.array(chosen, np.int64)))
        state = graph.feed_forward(state, name)
    logits = graph.product(graph.norm(state, "decoder.layer_norm"), weights("decoder.embed_tokens.weight"))
    graph.output("following", graph.op("LogSoftmax", logits))
    together = graph.op("Concat", *aligned, axis=0)
    graph.output("attention", graph.op("ReduceMean", together, np.array([0], np.int64), keepdims=0))
    graph.save(path)
