"""Plays the policy that `train.py` saved, with one call of the network for many games."""

from collections.abc import Sequence

import numpy as np
import torch
import zipai
from sb3_contrib import MaskablePPO


class Policy(zipai.Bot):
    def __init__(self, path: str = "policy.zip") -> None:
        # A tournament has a worker for each core already.
        torch.set_num_threads(1)
        self.model = MaskablePPO.load(path, device="cpu")

    def choose_batch(self, views: Sequence[zipai.View]) -> list[int]:
        masks = np.zeros((len(views), len(views[0].game.actions)), bool)
        for mask, view in zip(masks, views, strict=True):
            mask[[move.id for move in view.legal]] = True
        tensors = np.stack([view.tensor() for view in views])
        ids, _ = self.model.predict(tensors, action_masks=masks, deterministic=True)
        return list(ids)
