"""Takes steps down the slope of the losses."""

from pathlib import Path

import torch
from torch import Tensor

import layers
import native
import network
import shape as s
import symmetry
import weights
from layers import Batch

STAGE_WEIGHTS = (0.2, 0.3, 1)
LOSS_WEIGHTS = (1, 2, 1, 1)
# The rate of learning relative to the others, and the bound within which a value fits its integer.
BYTE_BOUND = s.MOST_BYTE / s.MATRIX_SCALE
TREATMENT = {
    "expand": (1, BYTE_BOUND),
    "spread": (0.15, BYTE_BOUND),
    "project": (0.5, BYTE_BOUND),
    "taps": (2, 1),
    "project_bias": (0.5, 8),
    "hidden": (0.5, 8),
}


def orthogonalised(matrices: Tensor) -> Tensor:
    """The Newton-Schulz iteration of Muon (Keller Jordan, 2024). torch.optim.Muon takes no stack of matrices."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    x = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Learner:
    def __init__(self, arrays: weights.Arrays) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.layers = layers if self.device.type == "cuda" else native
        self.parameters = {n: torch.tensor(a, device=self.device, requires_grad=True) for n, a in arrays.items()}
        self.orbits = {n: torch.tensor(orbit, device=self.device) for n, orbit in symmetry.orbits().items()}
        self.orbit_sizes = {name: self._totals(name, torch.ones_like(p)) for name, p in self.parameters.items()}
        self.average = {name: p.detach().clone() for name, p in self.parameters.items()}
        self.momentum = {name: torch.zeros_like(self.average[name]) for name in weights.MATRICES}
        groups = [{"params": [p], "name": n} for n, p in self.parameters.items() if n not in self.momentum]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
        self.loss_weights = torch.outer(torch.tensor(STAGE_WEIGHTS), torch.tensor(LOSS_WEIGHTS)).to(self.device)
        self.losses = torch.zeros_like(self.loss_weights)  # summed over the steps

    def step(self, batch: Batch, rate: float) -> None:
        losses = network.losses(self.parameters, Batch(*(part.to(self.device) for part in batch)), self.layers)
        slopes = torch.autograd.grad((losses * self.loss_weights).sum(), list(self.parameters.values()))
        with torch.no_grad():
            self.losses += losses
            for (name, value), slope in zip(self.parameters.items(), slopes, strict=True):
                value.grad = self._totals(name, slope) / self.orbit_sizes[name]
            for group in self.adam.param_groups:
                group["lr"] = rate * TREATMENT.get(group["name"], (1, 8))[0]
            self.adam.step()
            for name, value in self.parameters.items():
                share, bound = TREATMENT.get(name, (1, 8))
                if name in self.momentum:
                    self.momentum[name].mul_(0.95).add_(value.grad)
                    direction = self._tied(name, orthogonalised(value.grad + 0.95 * self.momentum[name]))
                    value.sub_(rate * share * (0.3 * s.HIDDEN**0.5 * direction + 0.02 * value))
                self.average[name].lerp_(value.clamp_(-bound, bound), 0.002)

    def _totals(self, name: str, values: Tensor) -> Tensor:
        return self._tied(name, values.new_zeros(values.numel()).put_(self.orbits[name], values, True))

    def _tied(self, name: str, values: Tensor) -> Tensor:
        return values.take(self.orbits[name])

    def check_layers(self, batch: Batch) -> None:
        """Compares the quick layers' slopes with their twins'. They may round apart."""
        values = [value.detach().cpu().requires_grad_() for value in self.parameters.values()]
        parameters = dict(zip(self.parameters, values, strict=True))
        both = [torch.autograd.grad(network.losses(parameters, batch, own).sum(), values) for own in (layers, native)]
        for name, plain, quick in zip(parameters, *both, strict=True):
            if (plain - quick).norm() > 0.05 * plain.norm():
                raise SystemExit(f"the slopes of {name} differ between layers.py and native.cpp")

    def save(self, path: Path) -> None:
        weights.write({name: value.cpu().numpy() for name, value in self.average.items()}, path)
