"""Fitting a linear head on frozen features, and fine-tuning the backbone under it."""

from __future__ import annotations

import math
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save
from scipy.special import log_softmax

from pqalib.cases import ImageRef
from pqalib.dialogue.cue_backbone import FEATURES_VERSION, Encoder, image_digest, unload_backbone
from pqalib.errors import InputError
from pqalib.models.cache import digest
from pqalib.models.checkpoint import Checkpoint, find_checkpoint
from pqalib.resources import cache_dir
from pqalib.runs.progress import progress
from pqalib.runs.runner import whole_number

INNER_FOLDS = 3
_C_GRID = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)  # scikit-learn's inverse penalty
_C_UNTESTED = 0.1  # where there are too few patients to choose one
_ABSENT = -30.0  # the logit of a class that an inner fold has no example of

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Head:
    weight: Array  # [class, feature]
    bias: Array  # [class]

    def log_probabilities(self, features: Array) -> Array:
        return log_softmax(features @ self.weight.T + self.bias, axis=-1)

    def to_bytes(self) -> bytes:
        """As safetensors."""
        return save({name: np.ascontiguousarray(value) for name, value in vars(self).items()})


@dataclass(frozen=True)
class Tuning:
    epochs: int
    learning_rate: float
    batch_size: int

    def __post_init__(self) -> None:
        whole_number("epochs", self.epochs)
        whole_number("batch_size", self.batch_size)
        if not isinstance(self.learning_rate, int | float) or not self.learning_rate > 0:
            raise InputError(f"learning_rate must be a number above 0, not {self.learning_rate!r}.")


def fit_head(features: Array, targets: Array, folds: Array) -> tuple[Head, float]:
    """Logistic regression, and its C: the one with the least log loss over these inner folds."""
    classes = int(targets.max()) + 1
    splits = [folds != fold for fold in np.unique(folds)]
    splits = [train for train in splits if len(np.unique(targets[train])) > 1]

    def loss(c: float) -> float:
        total = 0.0
        for train in splits:
            head = _regress(features[train], targets[train], classes, c)
            test = ~train & np.isin(targets, targets[train])
            total -= head.log_probabilities(features)[test, targets[test]].sum()
        return total

    losses = {c: loss(c) for c in _C_GRID}
    best = min(losses, key=losses.__getitem__) if any(losses.values()) else _C_UNTESTED
    return _regress(features, targets, classes, best), best


def fine_tuned(
    backbone: Checkpoint,
    head: Head,
    images: Sequence[ImageRef],
    targets: Array,
    tuning: Tuning,
    seed: int,
) -> tuple[Checkpoint, Head]:
    """Train every weight, starting from a fitted head. The result is kept beside the call cache."""
    data = [[image_digest(image) for image in images], targets.tolist()]
    recipe = [FEATURES_VERSION, backbone.source, backbone.revision, data, asdict(tuning), seed]
    folder = cache_dir() / "cues" / digest(recipe)[:24]
    if not folder.is_dir():
        unload_backbone()
        encoder = Encoder(backbone)  # its own copy, since the weights change
        head = _train(encoder, head, images, targets, tuning, seed)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "backbone")
            encoder.network.save_pretrained(draft)
            encoder.processor.save_pretrained(draft)
            (draft / "head").mkdir()
            (draft / "head" / "head.safetensors").write_bytes(head.to_bytes())
            if not folder.is_dir():  # another process may have made the same meanwhile
                draft.rename(folder)
    return find_checkpoint(str(folder.absolute())), Head(
        **load_file(folder / "head" / "head.safetensors")
    )


def _regress(features: Array, targets: Array, classes: int, c: float) -> Head:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = LogisticRegression(C=c, max_iter=1000).fit(
            scaler.fit_transform(features.astype(np.float64)), targets
        )
    weight, bias = np.zeros((classes, features.shape[1])), np.full(classes, _ABSENT)
    bias[fitted.classes_] = 0
    rows = fitted.classes_[-len(fitted.coef_) :]  # of two classes, only the second has weights
    # The scaling is folded in, so that the head is one matrix on raw features.
    weight[rows] = fitted.coef_ / scaler.scale_
    bias[rows] = fitted.intercept_ - weight[rows] @ scaler.mean_
    return Head(weight, bias)


def _train(
    encoder: Encoder,
    head: Head,
    images: Sequence[ImageRef],
    targets: Array,
    tuning: Tuning,
    seed: int,
) -> Head:
    """The backbone stays in eval mode: small batches would spoil its batch-norm statistics."""
    import torch

    device, size = encoder.tower.device, tuning.batch_size
    weight, bias = (
        torch.tensor(value, dtype=torch.float32, device=device, requires_grad=True)
        for value in (head.weight, head.bias)
    )
    parameters = [*encoder.tower.parameters(), weight, bias]
    optimiser = torch.optim.AdamW(parameters, lr=tuning.learning_rate)
    steps = tuning.epochs * math.ceil(len(images) / size)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.1 * steps), 1 - step / steps)
    )
    random = np.random.default_rng(int(digest(seed), 16))
    with progress("Fine-tuning", steps) as advance, torch.enable_grad():
        for _ in range(tuning.epochs):
            for batch in np.split(random.permutation(len(images)), range(size, len(images), size)):
                logits = encoder([images[at] for at in batch]) @ weight.T + bias
                truth = torch.as_tensor(targets[batch], dtype=torch.long, device=device)
                # The head already fits these images, so hard labels would leave little to learn.
                loss = torch.nn.functional.cross_entropy(logits, truth, label_smoothing=0.1)
                optimiser.zero_grad()
                loss.backward()
                if not torch.nn.utils.clip_grad_norm_(parameters, 1.0).isfinite():
                    raise InputError("Fine-tuning diverged. Lower learning_rate.")
                optimiser.step()
                schedule.step()
                advance()
    return Head(weight.detach().cpu().numpy(), bias.detach().cpu().numpy())
