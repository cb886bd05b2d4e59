"""What hearing is measured against: stock faster-whisper base in int8, then a fuzzy match."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from huggingface_hub import snapshot_download
from rapidfuzz import fuzz, process
from tokenizers import Tokenizer

from host.language.numbers import spell
from host.models.catalogue import catalogue
from host.models.convert_whisper import SOURCE_FILES, read_weights
from host.paths import models_folder

LEAST_RATIO = 80


def open_baseline(threads=2):
    """A function from 16 kHz samples to their transcript, with the library's own defaults for English."""
    model = WhisperModel(str(baseline_folder()), device="cpu", compute_type="int8", cpu_threads=threads)
    return lambda samples: "".join(segment.text for segment in model.transcribe(samples, language="en")[0])


def fuzzy_match(text, answers):
    found = process.extractOne(text, answers, scorer=fuzz.ratio, processor=_plain, score_cutoff=LEAST_RATIO)
    return found[0] if found else None


def _plain(text):
    """Without case or punctuation, and with numbers as words, so that "2." is a fair match for "two"."""
    spelled = re.sub(r"\d{1,9}", lambda digits: spell(int(digits[0])), text.lower())
    return re.sub(r"[^\w ]", "", spelled).strip()


def baseline_folder():
    """The published conversion, or where that cannot be had, the same weights converted here."""
    converted = models_folder("") / "baseline-whisper-base"
    if (converted / "tokenizer.json").exists():
        return converted
    try:
        return Path(snapshot_download("Systran/faster-whisper-base"))
    except OSError:
        model = catalogue()["whisper-base"]
        source = snapshot_download(model.repository, revision=model.revision, allow_patterns=list(SOURCE_FILES))
        _convert(Path(source), converted)
        return converted


def _convert(source, target):
    config, generation = (
        json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "generation_config")
    )
    numbers = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    spec = _spec(read_weights(source), config, sorted(numbers, key=numbers.get))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    target.mkdir(parents=True, exist_ok=True)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _spec(weights, config, vocabulary):
    """The model as ctranslate2 describes it."""

    def fill(part, *names):
        part.weight = np.concatenate([weights(f"{name}.weight") for name in names])
        biases = [weights(f"{name.replace('k_proj', 'q_proj')}.bias") * ("k_proj" not in name) for name in names]
        part.bias = np.concatenate(biases)

    def fill_norm(part, name):
        part.gamma, part.beta = weights(f"{name}.weight"), weights(f"{name}.bias")

    def fill_attention(part, name, *groups):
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
