"""The bot that the sample pickles name."""

import zipai


class Wanderer(zipai.Bot):
    def choose(self, view):
        return self.rng.choice(view.legal)


class InBatches:
    def choose_batch(self, views):
        return [view.legal[-1] for view in views]
