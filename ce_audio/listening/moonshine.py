"""The Moonshine speech model: given sound and the tokens so far, how likely is each next token?"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .samples import Floats

START, END = 1, 2


class Moonshine:
    def __init__(self, encoder: Path, decoder: Path, tokenizer: Path) -> None:
        self._encoder = _session(encoder)
        self._decoder = _session(decoder)
        self.vocabulary: dict[str, int] = json.loads(tokenizer.read_bytes())["model"]["vocab"]

    def decoding(self, sound: Floats) -> "Decoding":
        return Decoding(self._decoder, self._encoder.run(None, {"input_values": sound[None]})[0])


class Decoding:
    """Several transcripts of one sound, grown side by side, a token at a time."""

    def __init__(self, decoder: Any, encoded: Floats) -> None:
        self._decoder = decoder
        self._encoded = encoded
        self._begun = False
        self._past: dict[str, Floats] = {
            port.name: np.zeros((1, port.shape[1], 0, port.shape[3]), np.float32)
            for port in decoder.get_inputs()
            if port.name.startswith("past_key_values")
        }

    def step(self, rows: Sequence[int], tokens: Sequence[int]) -> Floats:
        """Add each token to that row of the last step. Return a row of log probabilities for each."""
        # What was computed from the sound has one row, which the decoder shares among all.
        past = {
            name: value[list(rows)] if ".decoder." in name else value for name, value in self._past.items()
        }
        logits, *present = self._decoder.run(
            None,
            {
                "input_ids": np.array(tokens, np.int64)[:, None],
                "encoder_hidden_states": self._encoded,
                "use_cache_branch": np.array([self._begun]),
                **past,
            },
        )
        for name, value in zip(past, present, strict=True):
            if ".decoder." in name or not self._begun:
                self._past[name] = value
        self._begun = True
        scores: Floats = logits[:, 0] - logits[:, 0].max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores


def _session(file: Path) -> Any:
    # Left alone, onnxruntime reports its use to Microsoft. It reads this when first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    # One core is enough, and leaves the others to the keyboard and the voice.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
