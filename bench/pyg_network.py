"""The paper's network in PyTorch Geometric on a CSR adjacency, with a drbc model's weights."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import SimpleConv
from torch_geometric.utils import degree, to_torch_csr_tensor, to_undirected

ROUNDS = 4
WIDTH = 128

warnings.filterwarnings("ignore", message="Sparse")


class Batch:
    """Edge lists side by side, with all that can be prepared before a step."""

    def __init__(self, files: Sequence[Path], device: str = "cpu") -> None:
        parts, self.size = [], 0
        for file in files:
            parts.append(torch.from_numpy(np.loadtxt(file, dtype=np.int64).T + self.size))
            self.size = int(parts[-1].max()) + 1
        arcs = to_undirected(torch.cat(parts, dim=1)).to(device)
        degrees = degree(arcs[0], self.size)
        scales = (degrees + 1).rsqrt()
        self.adjacency = to_torch_csr_tensor(arcs, scales[arcs[0]] * scales[arcs[1]], self.size)
        self.features = functional.pad(degrees.unsqueeze(1), (0, 2), value=1)


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.input = nn.Linear(3, WIDTH)
        self.aggregate = SimpleConv(aggr="sum")
        self.cell = nn.GRUCell(WIDTH, WIDTH)
        self.decoder = nn.ModuleList([nn.Linear(WIDTH, 64), nn.Linear(64, 1)])
        tensors = load_file(weights)
        for part in ("weight", "bias"):
            tensors[f"cell.{part}_ih"] = tensors.pop(f"rounds.0.from_message.{part}")
            tensors[f"cell.{part}_hh"] = tensors.pop(f"rounds.0.from_state.{part}")
        self.load_state_dict(tensors)

    def forward(self, batch: Batch) -> Tensor:
        pooled = state = functional.normalize(self.input(batch.features).relu())
        for _ in range(ROUNDS):
            state = functional.normalize(self.cell(self.aggregate(state, batch.adjacency), state))
            pooled = torch.maximum(pooled, state)
        return self.decoder[1](self.decoder[0](pooled).relu()).squeeze(1)


def training_step(network: Network, optimizer: torch.optim.Optimizer, batch: Batch) -> float:
    """Any labels cost the same, so the logarithm of the degree stands in for them."""
    labels = batch.features[:, 0].log()
    left, right = torch.randint(batch.size, (2, 5 * batch.size), device=labels.device)
    scores = network(batch)
    loss = functional.binary_cross_entropy_with_logits(
        scores[left] - scores[right], (labels[left] - labels[right]).sigmoid()
    )
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return float(loss.detach())
