"""Trains one step of the dice reader's cascade, and writes its weights as package neural reads them.

usage: learn.py STEP EXAMPLES WEIGHTS_FOLDER BATCHES
"""

import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

# The columns of a label, as in examples.go. A patch, like every layer's input, is counted in neural.Units.
KIND, RIGHT, DOWN, GROWTH, TILT, BLACK, PIPS, LABEL_LENGTH = 0, 1, 2, 3, 4, 5, 6, 18
PATCH_UNIT = 32
UNREADABLE = 7
# What package neural can hold, and how far below that the sums of the examples are kept.
LARGEST_SUM, LARGEST_WEIGHT, HEADROOM = 2**20, 32000, 2.5
# Beyond 22 degrees, which way is up helps to tell the top face from a side, so the patch is not turned.
UPRIGHT_TILT = 22 / 45


def hidden(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


def dense(inputs: int, outputs: int, side: int = 1) -> nn.Sequential:
    return hidden(inputs, outputs, side, padding=0)


def mean_where(chosen: Tensor, losses: Tensor) -> Tensor:
    return (losses * chosen).mean()


class Step(nn.Module):
    """Its children are its networks, each saved under its own name. forward returns the loss and the error rate."""

    side: int
    channels: int
    batch: int


class Sift(Step):
    side, channels, batch = 11, 1, 512

    def __init__(self) -> None:
        super().__init__()
        self.sift = nn.Sequential(dense(1, 32, self.side), dense(32, 16), nn.Conv2d(16, 1, 1))

    def forward(self, patches: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.sift(patches).flatten()
        loss = functional.binary_cross_entropy_with_logits(scores, labels[:, KIND])
        return loss, ((scores > 0) != labels[:, KIND]).float().mean()


class Locate(Step):
    side, channels, batch = 24, 3, 256

    def __init__(self) -> None:
        super().__init__()
        self.locate = nn.Sequential(
            hidden(3, 16, 4, 2),
            hidden(16, 32, 3, 2),
            hidden(32, 32, padding=0),
            dense(32, 64, 4),
            dense(64, 48),
            nn.Conv2d(48, 4, 1),
        )

    def forward(self, patches: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        result = self.locate(patches).flatten(1)
        is_pip = labels[:, KIND]
        misses = functional.smooth_l1_loss(result[:, 1:], labels[:, RIGHT:TILT], beta=0.05, reduction="none").sum(1)
        loss = functional.binary_cross_entropy_with_logits(result[:, 0], is_pip) + 2 * mean_where(is_pip, misses)
        return loss, ((result[:, 0] > 0) != is_pip).float().mean()


class Examine(Step):
    side, channels, batch = 40, 3, 128

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(hidden(3, 16, 4, 2), hidden(16, 32, 3, 2), hidden(32, 32), hidden(32, 32))
        self.face = nn.Sequential(
            hidden(32, 64, 3, 2), hidden(64, 64, padding=0), dense(64, 128, 3), nn.Conv2d(128, UNREADABLE + 6, 1)
        )
        marks = nn.Conv2d(32, 4, 3, padding=1)
        self.pips = nn.Sequential(marks)
        with torch.no_grad():
            # Nearly all of the map is bare.
            marks.get_parameter("bias").fill_(-4)

    def forward(self, patches: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(patches)
        result = self.face(features).flatten(1)
        kinds, measures, black = result.split([UNREADABLE + 1, 4, 1], dim=1)
        kind = labels[:, KIND].long()
        is_die, is_face = kind > 0, (kind > 0) & (kind < UNREADABLE)
        misses = functional.smooth_l1_loss(measures, labels[:, RIGHT:BLACK], beta=0.05, reduction="none").sum(1)
        colour = functional.binary_cross_entropy_with_logits(black.flatten(), labels[:, BLACK], reduction="none")
        marks = functional.pixel_shuffle(self.pips(features), 2).flatten(1)
        pips = functional.binary_cross_entropy_with_logits(marks, self.pip_map(labels), reduction="none").sum(1)
        loss = (
            functional.cross_entropy(kinds, kind)
            + mean_where(is_die, 1.5 * misses)
            + mean_where(is_face, 0.3 * colour + 0.1 * pips)
        )
        return loss, (kinds.argmax(1) != kind).float().mean()

    def pip_map(self, labels: Tensor) -> Tensor:
        cells = self.side // 2
        places = (labels[:, PIPS:].reshape(-1, 6, 2, 1) + 0.5) * cells - 0.5
        across, down = torch.exp(-((torch.arange(cells) - places).square().clamp(max=30)) / 1.1).unbind(2)
        return (down.transpose(1, 2) @ across).clamp(max=1).flatten(1)


def vary(patches: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Mirrors and turns a batch, with its labels, and changes its hues. Its patches are int8s, with channels last."""
    points = torch.cat([labels[:, RIGHT:GROWTH], labels[:, PIPS:]], dim=1).reshape(len(labels), -1, 2)
    may_turn = labels[:, TILT] < UPRIGHT_TILT
    mirrored, upturned, transposed = torch.rand(3, len(labels)) < 0.5
    upturned, transposed = upturned & may_turn, transposed & may_turn
    patches[mirrored], points[mirrored] = patches[mirrored].flip(2), points[mirrored] * torch.tensor([-1, 1])
    patches[upturned], points[upturned] = patches[upturned].flip(1), points[upturned] * torch.tensor([1, -1])
    patches[transposed], points[transposed] = patches[transposed].transpose(1, 2), points[transposed].flip(2)
    labels[:, RIGHT:GROWTH], labels[:, PIPS:] = points[:, 0], points[:, 1:].flatten(1)
    channels = patches.shape[3]
    mixing = torch.eye(channels).repeat(len(labels), 1, 1)
    mixing[:, 1:, 1:] += 0.3 * torch.randn(len(labels), channels - 1, channels - 1)
    mixing *= torch.exp(0.1 * torch.randn(len(labels), 1, 1)) / PATCH_UNIT
    return (patches.flatten(1, 2).float() @ mixing).reshape(patches.shape).permute(0, 3, 1, 2), labels


def orthogonalised(step: Tensor) -> Tensor:
    """Makes a step about as long in every direction, by the Newton-Schulz iteration of the optimiser Muon.

    Muon needs far fewer batches than Adam. PyTorch's own works in bfloat16, which doubles the time on most processors.
    """
    matrix = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix.reshape(step.shape)


def pick(examples: NDArray[np.void], count: int) -> tuple[Tensor, Tensor]:
    chosen = examples[torch.randint(len(examples), (count,)).numpy()]
    return vary(torch.from_numpy(chosen["patch"].copy()), torch.from_numpy(chosen["label"].copy()))


def learn(
    step: Step,
    examples: NDArray[np.void],
    batches: int,
    pick: Callable[[NDArray[np.void], int], tuple[Tensor, Tensor]] = pick,
) -> Iterator[int]:
    """Pauses now and then, to say how many batches are done."""
    momenta = {
        layer.weight: torch.zeros_like(layer.weight)
        for layer in step.modules()
        if isinstance(layer, nn.Conv2d) and layer.bias is None
    }
    adam = torch.optim.Adam([parameter for parameter in step.parameters() if parameter not in momenta], fused=True)
    totals, every = torch.zeros(2), batches // 10
    for done in range(1, batches + 1):
        loss, wrong = step(*pick(examples, step.batch))
        step.zero_grad()
        loss.backward()
        pace = min(done / 50, 1, 1.4 * (1 - done / batches))
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        with torch.no_grad():
            for weights, momentum in momenta.items():
                momentum.lerp_(weights.grad, 0.1)
                weights -= 0.01 * pace * (orthogonalised(weights.grad.lerp(momentum, 0.9)) + 0.03 * weights)
        totals += torch.stack([loss.detach(), wrong]) / every
        if done % every == 0:
            print(f"{done} of {batches} batches: loss {totals[0]:.4f}, {totals[1]:.2%} wrong", flush=True)
            totals.zero_()
            yield done


@torch.no_grad()
def encode(network: nn.Module, values: Tensor) -> tuple[bytes, Tensor]:
    """Returns a network's file, and its results for some inputs. Those inputs show how large its sums get."""
    file = b""
    for layer in network.children():
        is_hidden = isinstance(layer, nn.Sequential)
        convolution = nn.utils.fuse_conv_bn_eval(layer[0], layer[1]) if is_hidden else layer
        weights, biases = convolution.weight.permute(2, 3, 1, 0), convolution.bias
        results = convolution(values)
        largest_sums = (results - biases[:, None, None]).abs().amax((0, 2, 3))
        scales = torch.maximum(
            largest_sums * HEADROOM / LARGEST_SUM, weights.abs().amax((0, 1, 2)) / PATCH_UNIT / LARGEST_WEIGHT
        )
        kernel, _, inputs, outputs = weights.shape
        file += struct.pack("<6i", kernel, convolution.stride[0], convolution.padding[0], inputs, outputs, is_hidden)
        file += (weights / scales / PATCH_UNIT).round().numpy().astype("<i2").tobytes()
        file += torch.cat([scales, biases]).numpy().astype("<f4").tobytes()
        values = results.relu() if is_hidden else results
    return file, values


def save(step: Step, values: Tensor, folder: Path) -> None:
    for part, network in step.eval().named_children():
        file, results = encode(network, values)
        (folder / f"{part}.bin").write_bytes(file)
        if part == "trunk":
            values = results
    step.train()


def main(name: str, examples_file: str, folder: str, batches: str) -> None:
    torch.manual_seed(1)
    # With one thread, sums are always taken in the same order, so a processor always gives the same weights.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    step = {"sift": Sift, "locate": Locate, "examine": Examine}[name]()
    step.to(memory_format=torch.channels_last)
    layout = np.dtype([("label", "<f4", LABEL_LENGTH), ("patch", "i1", (step.side, step.side, step.channels))])
    examples = np.memmap(examples_file, layout, "r")
    for _ in learn(step, examples, int(batches)):
        with torch.random.fork_rng():
            save(step, pick(examples, 4000)[0], Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
