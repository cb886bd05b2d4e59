"""Rewriting a graph's MatMulNBits as MatMulInteger, which has kernels for older processors such as a Raspberry Pi 4's.

Weights get one scale for each output, in place of one for each block. Inputs get one for each row, so one text's score
still never depends on the others in its pass.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_ZERO, _LARGEST = 128, 127


def write_with_integer_products(source: Path, target: Path) -> None:
    model = onnx.load(source)
    graph = model.graph
    constants = {constant.name: constant for constant in graph.initializer}
    nodes = []
    for node in graph.node:
        if node.op_type == "MatMulNBits":
            stored = [constants[name] for name in node.input[1:]]
            for constant, value in zip(stored, _by_column(*map(numpy_helper.to_array, stored)), strict=True):
                constant.CopyFrom(numpy_helper.from_array(value, constant.name))
            nodes += _integer_product(node)
        else:
            nodes.append(node)
    graph.ClearField("node")
    graph.node.extend(nodes)
    onnx.save(model, target)


def _by_column(packed: NDArray[Any], block_scales: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """From [output, block, input] to [input, output]."""
    scales = block_scales.max(axis=1)
    weights = packed.astype(np.float32)
    weights -= _ZERO
    weights *= (block_scales / scales[:, None])[..., None]
    weights += _ZERO + 0.5
    return np.ascontiguousarray(weights.astype(np.uint8).reshape(len(scales), -1).T), scales


def _integer_product(product: onnx.NodeProto) -> list[onnx.NodeProto]:
    value, weights, weight_scales = product.input
    nodes: list[onnx.NodeProto] = []

    def op(kind: str, *inputs: str, **attributes: Any) -> str:
        result = f"{product.output[0]}.{len(nodes)}"
        nodes.append(helper.make_node(kind, inputs, [result], **attributes))
        return result

    def constant(number: float | list[int], kind: type) -> str:
        return op("Constant", value=numpy_helper.from_array(np.array(number, kind)))

    peaks = op("ReduceMax", op("Abs", value), constant([-1], np.int64))
    scales = op("Div", op("Max", peaks, constant(1e-8, np.float32)), constant(_LARGEST, np.float32))
    zero = constant(_ZERO, np.uint8)
    whole = op("QuantizeLinear", op("Div", value, scales), constant(1, np.float32), zero)
    sums = op("Cast", op("MatMulInteger", whole, weights, zero, zero), to=onnx.TensorProto.FLOAT)
    scaled = op("Mul", sums, weight_scales)
    return [*nodes, helper.make_node("Mul", [scaled, scales], product.output)]
