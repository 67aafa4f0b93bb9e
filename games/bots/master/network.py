"""The network. Its six faces share their weights, so what it learns of one it knows of all."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from games.bots.master.features import Features
from games.bots.master.positions import Array

Weights = Mapping[str, Array]

# Each face gives three sums over a bid's features, and then two numbers each for call and exact.
LOGIT, WORTH, TRUTH = range(3)
ENDING_OUTPUTS = 4


@dataclass(frozen=True, slots=True)
class Layers:
    """All that was worked out on the way, which training needs again."""

    first: Array
    pooled: Array
    whole: Array
    second: Array
    third: Array
    # For each bid, and then for the call and for exact. Worth runs from -1 for losing a die to 1.
    logits: Array
    worth: Array
    # The chance that each bid is true, in the light of the bids so far.
    truth: Array


def run(weights: Weights, seen: Features) -> Layers:
    count, _, _, shapes = seen.bids.shape
    rows = np.arange(count)
    first = _on_faces(seen.faces, weights["faces"], seen.table @ weights["table"] + weights["bias"])
    pooled = np.concatenate([first.mean(1), first[rows, seen.standing], seen.table], 1)
    whole = np.maximum(pooled @ weights["whole"] + weights["whole_bias"], 0)
    second = _on_faces(
        first, weights["second"], whole @ weights["context"] + weights["second_bias"]
    )
    third = _on_faces(second, weights["third"], weights["third_bias"][None]) + second
    outputs = (third.reshape(count * 6, -1) @ weights["head"]).reshape(count, 6, -1)
    of_bids = seen.bids @ outputs[..., :-ENDING_OUTPUTS].reshape(count, 6, shapes, 3)
    of_bids = of_bids.reshape(count, -1, 3)
    ending = outputs[rows, seen.standing, -ENDING_OUTPUTS:]
    return Layers(
        *(first, pooled, whole, second, third),
        logits=np.concatenate([of_bids[..., LOGIT], ending[:, :2]], 1),
        worth=np.concatenate([of_bids[..., WORTH], ending[:, 2:]], 1),
        truth=of_bids[..., TRUTH] + seen.bids[..., 0].reshape(count, -1),
    )


def _on_faces(inputs: Array, weights: Array, shared: Array) -> Array:
    sums: Array = (inputs.reshape(-1, inputs.shape[2]) @ weights).reshape(len(inputs), 6, -1)
    sums += shared[:, None]
    return np.maximum(sums, 0, out=sums)


def softmax(logits: Array, allowed: Array) -> Array:
    logits = np.where(allowed, logits, np.float32(-1e9))
    weights: Array = np.exp(np.maximum(logits - logits.max(-1, keepdims=True), -30)) * allowed
    weights /= weights.sum(-1, keepdims=True)
    return weights
