"""One step of magnetic mirror descent: towards the moves that are worth more, and towards even
chances. The second pull is what makes self-play settle instead of going round in circles."""

import numpy as np

from games.bots.master import network
from games.bots.master.features import Features
from games.bots.master.network import ENDING_OUTPUTS, Layers, Weights
from games.bots.master.positions import Array
from training.selfplay.experience import CALL, Lessons

# How far the policy's target moves from the policy.
STRIDE = 3.0
# How much of a move's surprise goes straight to the policy, to make up for errors in worth.
SURPRISE = 0.3
POLICY_WEIGHT, TRUTH_WEIGHT = 2.0, 0.15


def first_weights(seen: Features, lots: np.random.Generator, face: int) -> dict[str, Array]:
    """`face` is the width of the layers that work on each face."""
    table, whole = seen.table.shape[1], 2 * face
    shapes = {
        "faces": (seen.faces.shape[2], face),
        "table": (table, face),
        "whole": (2 * face + table, whole),
        "second": (face, face),
        "context": (whole, face),
        "third": (face, face),
    }
    drawn = {name: lots.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    biases = {"bias": face, "whole_bias": whole, "second_bias": face, "third_bias": face}
    blank = biases | {"head": (face, 3 * seen.bids.shape[3] + ENDING_OUTPUTS)}
    weights = drawn | {name: np.zeros(shape) for name, shape in blank.items()}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def errors(layers: Layers, seen: Features, lessons: Lessons, pull: float) -> tuple[Array, ...]:
    """The slope of the loss at the logits, the worths and the truths."""
    each, move = np.arange(len(lessons.move)), lessons.move
    policy = network.softmax(layers.logits, seen.allowed)
    aim = (layers.logits + STRIDE * layers.worth) / (1 + STRIDE * pull)
    of_logits = (policy - network.softmax(aim, seen.allowed)) / STRIDE
    surprise = lessons.worth - layers.worth[each, move]
    nudge = SURPRISE * surprise * lessons.weight * (move < CALL)
    of_logits += policy * nudge[:, None]
    of_logits[each, move] -= nudge

    of_worth = np.zeros_like(layers.worth)
    of_worth[each, move] = -surprise
    of_worth[:, CALL:] = (layers.worth[:, CALL:] - lessons.ending_worth) * seen.allowed[:, CALL:]
    of_truth = (layers.truth - lessons.truth) * seen.allowed[:, :CALL]
    return POLICY_WEIGHT * of_logits, of_worth, TRUTH_WEIGHT * of_truth


def gradients(
    weights: Weights, seen: Features, layers: Layers, slopes: tuple[Array, ...]
) -> dict[str, Array]:
    """`network.run`, backwards."""
    of_logits, of_worth, of_truth = slopes
    count, width = len(seen.table), layers.first.shape[2]
    each = np.arange(count)
    of_bids = np.stack([of_logits[:, :CALL], of_worth[:, :CALL], of_truth], -1)
    outputs = np.zeros((count, 6, weights["head"].shape[1]), of_bids.dtype)
    of_shapes = seen.bids.swapaxes(2, 3) @ of_bids.reshape(count, 6, -1, 3)
    outputs[..., :-ENDING_OUTPUTS] = of_shapes.reshape(count, 6, -1)
    endings = np.concatenate([of_logits[:, CALL:], of_worth[:, CALL:]], 1)
    outputs[each, seen.standing, -ENDING_OUTPUTS:] = endings

    def back(slope: Array, name: str) -> Array:
        flat: Array = slope.reshape(-1, slope.shape[-1]) @ weights[name].T
        return flat.reshape(*slope.shape[:-1], -1)

    def across(inputs: Array, slope: Array) -> Array:
        summed: Array = inputs.reshape(-1, inputs.shape[-1]).T @ slope.reshape(-1, slope.shape[-1])
        return summed

    second = back(outputs, "head")
    third = second * (layers.third > layers.second)
    second += back(third, "third")
    second *= layers.second > 0
    context = second.sum(1)
    whole = back(context, "context") * (layers.whole > 0)
    pooled = whole @ weights["whole"][: 2 * width].T
    first = back(second, "second")
    first += pooled[:, None, :width] / 6
    first[each, seen.standing] += pooled[:, width:]
    first *= layers.first > 0
    table = first.sum(1)
    return {
        "head": across(layers.third, outputs),
        "third": across(layers.second, third),
        "third_bias": third.reshape(-1, width).sum(0),
        "second": across(layers.first, second),
        "context": across(layers.whole, context),
        "second_bias": context.sum(0),
        "whole": across(layers.pooled, whole),
        "whole_bias": whole.sum(0),
        "faces": across(seen.faces, first),
        "table": across(seen.table, table),
        "bias": table.sum(0),
    }
