"""Writes SmolLM2's safetensors as a Q8_0 GGUF file, without torch."""

import json
import math
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

_Q8 = gguf.GGMLQuantizationType.Q8_0
_ROWS_AT_ONCE = 2048


def write_gguf(source: Path, target: Path) -> None:
    """Convert the model in the folder `source`, holding one tensor in memory at a time."""
    config = _read_json(source / "config.json")
    writer = gguf.GGUFWriter(target, "llama")
    _describe_model(writer, config)
    _describe_tokenizer(writer, source, config)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = SafetensorsLocal(source / "model.safetensors").tensors
    for name, tensor in tensors.items():
        gguf_name = names.get_name(name, try_suffixes=(".weight",))
        if gguf_name is None or tensor.dtype != "BF16":
            raise ValueError(f"unexpected {tensor.dtype} tensor {name}")
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, kind := _stored_as(tensor))
        writer.add_tensor_info(gguf_name, shape, np.dtype(np.uint8), math.prod(shape), kind)

    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with closing(writer):
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, tensor in tensors.items():
            weights = _quantized(tensor)
            if layer_heads := heads.get(name.split(".")[-2]):
                weights = _interleave_rotary_halves(weights, layer_heads)
            writer.write_tensor_data(weights)


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(source / "tokenizer.json")
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json(source / "tokenizer_config.json")["chat_template"])


def _stored_as(tensor: LocalTensor) -> gguf.GGMLQuantizationType:
    return _Q8 if len(tensor.shape) > 1 else gguf.GGMLQuantizationType.F32


def _quantized(tensor: LocalTensor) -> NDArray[Any]:
    halves = tensor.mmap_bytes().view("<u2").reshape(-1, tensor.shape[-1])
    parts = np.split(halves, range(_ROWS_AT_ONCE, len(halves), _ROWS_AT_ONCE))
    # numpy has no bfloat16, which is the upper half of a float32.
    floats = ((np.asarray(part, np.uint32) << 16).view(np.float32) for part in parts)
    return np.concatenate([gguf.quantize(part, _stored_as(tensor)) for part in floats])


def _interleave_rotary_halves(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """Reorder rows for llama.cpp, which rotates neighbours where Transformers rotates halves."""
    rows, columns = weights.shape
    halves = weights.reshape(heads, 2, rows // heads // 2, columns)
    return halves.transpose(0, 2, 1, 3).reshape(rows, columns)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
