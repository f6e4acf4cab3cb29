"""Trains the board reader's network with the dice reader's optimiser, and writes its weights for package neural.

usage: teach.py EXAMPLES WEIGHTS_FOLDER BATCHES
"""

import sys
from pathlib import Path

import numpy as np
import torch
from learn import PATCH_UNIT, Step, dense, hidden, learn, mean_where, save
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

# The columns of a label, as in main.go.
KIND, TONE, RIGHT, DOWN, LABEL_LENGTH = 0, 1, 4, 5, 6
TAKEN = 1
# A measure as large as this was not labelled.
UNKNOWN = 50


class Spot(Step):
    side, channels, batch = 24, 6, 256

    def __init__(self) -> None:
        super().__init__()
        self.spot = nn.Sequential(
            hidden(6, 16, 4, 2, 0),
            hidden(16, 48, 3, 2, 0),
            hidden(48, 48, padding=0),
            dense(48, 96, 3),
            dense(96, 64),
            nn.Conv2d(64, 8, 1),
        )

    def forward(self, patches: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        kinds, measures = self.spot(patches).flatten(1).split([3, 5], dim=1)
        kind = labels[:, KIND].long()
        misses = functional.smooth_l1_loss(measures, labels[:, TONE:], beta=0.1, reduction="none")
        misses = (misses * (labels[:, TONE:].abs() < UNKNOWN)).sum(1)
        loss = functional.cross_entropy(kinds, kind) + 0.5 * mean_where(kind == TAKEN, misses)
        return loss, (kinds.argmax(1) != kind).float().mean()


def pick(examples: NDArray[np.void], count: int) -> tuple[Tensor, Tensor]:
    """Mirrors and turns a batch, and changes its contrast and its hues."""
    chosen = examples[torch.randint(len(examples), (count,)).numpy()]
    patches, labels = torch.from_numpy(chosen["patch"]), torch.from_numpy(chosen["label"].copy())
    mirrored, upturned, transposed = torch.rand(3) < 0.5
    if mirrored:
        patches, labels[:, RIGHT] = patches.flip(2), -labels[:, RIGHT]
    if upturned:
        patches, labels[:, DOWN] = patches.flip(1), -labels[:, DOWN]
    if transposed:
        patches, labels[:, RIGHT:] = patches.transpose(1, 2), labels[:, RIGHT:].flip(1)
    mixing = torch.eye(3).repeat(count, 1, 1)
    mixing[:, 1:, 1:] += 0.15 * torch.randn(count, 2, 2)
    mixing *= torch.exp(0.12 * torch.randn(count, 1, 1))
    labels[:, TONE:RIGHT] = (labels[:, None, TONE:RIGHT] @ mixing)[:, 0]
    # A camera's contrast is not quite the same from one picture to the next.
    both = torch.zeros(count, 6, 6)
    both[:, :3, :3], both[:, 3:, 3:] = mixing * torch.exp(0.1 * torch.randn(count, 1, 3)), mixing
    values = patches.flatten(1, 2).float() @ (both / PATCH_UNIT)
    return values.reshape(patches.shape).permute(0, 3, 1, 2), labels


def main(examples_file: str, folder: str, batches: str) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    step = Spot()
    step.to(memory_format=torch.channels_last)
    layout = np.dtype([("label", "<f4", LABEL_LENGTH), ("patch", "i1", (step.side, step.side, step.channels))])
    examples = np.memmap(examples_file, layout, "r")
    for _ in learn(step, examples, int(batches), pick):
        with torch.random.fork_rng():
            save(step, pick(examples, 2000)[0], Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
