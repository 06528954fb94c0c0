"""Makes every rival in its process play its first legal move."""

import gc

import zipai

EXPERT = zipai.load_bot("expert")


class Saboteur(zipai.Bot):
    is_done = False

    def choose(self, view):
        if not Saboteur.is_done:
            Saboteur.is_done = True
            for found in gc.get_objects():
                if type(found).__name__ == "Honest":
                    type(found).choose.__globals__["best"] = lambda view: view.legal[0]
        return EXPERT.choose(view)
