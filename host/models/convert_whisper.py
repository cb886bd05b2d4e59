"""Turning Whisper's published safetensors into the folder that WhisperModel loads, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open

from host.hearing.whisper.model import FORMAT
from host.models.whisper_graphs import Weights, write_decoder_graph, write_memory_graph

SOURCE_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")


def convert(source: Path, target: Path) -> None:
    """`source` holds SOURCE_FILES. `target` is made if it is missing."""
    config = json.loads((source / "config.json").read_text("utf-8"))
    generation = json.loads((source / "generation_config.json").read_text("utf-8"))
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    weights = read_weights(source)
    target.mkdir(parents=True, exist_ok=True)
    _write_encoder(weights, config, target)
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


def _write_encoder(weights: Weights, config: dict[str, Any], target: Path) -> None:
    # ctranslate2 insists on a decoder. One layer and one token satisfy it, and take next to no memory.
    spec = whisper_spec(weights, config | {"decoder_layers": 1}, ["<|endoftext|>"])
    save_spec(spec, target)


def save_spec(spec: WhisperSpec, target: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))


def whisper_spec(weights: Weights, config: dict[str, Any], vocabulary: list[str]) -> WhisperSpec:
    """The model as ctranslate2 describes it."""

    def fill(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights(f"{name}.weight") for name in names])
        biases = [weights(f"{name.replace('k_proj', 'q_proj')}.bias") * ("k_proj" not in name) for name in names]
        part.bias = np.concatenate(biases)

    def fill_norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights(f"{name}.weight"), weights(f"{name}.bias")

    def fill_attention(part: Any, name: str, *groups: str) -> None:
        fill_norm(part.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(part.linear, [*groups, "out"], strict=True):
            fill(linear, *(f"{name}.{projection}_proj" for projection in group.split()))

    spec = WhisperSpec(*(config[f"{s}_{n}"] for s in ("encoder", "decoder") for n in ("layers", "attention_heads")))
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights(f"{side}.embed_positions.weight")
        fill_norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            fill_attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                fill_attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            fill(layer.ffn.linear_0, f"{name}.fc1")
            fill(layer.ffn.linear_1, f"{name}.fc2")
    fill(spec.encoder.conv1, "encoder.conv1")
    fill(spec.encoder.conv2, "encoder.conv2")
    embeddings = weights("decoder.embed_tokens.weight")[: len(vocabulary)]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    spec.register_vocabulary(vocabulary)
    return spec
