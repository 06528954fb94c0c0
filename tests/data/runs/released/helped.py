"""A bot in a file, with a sibling and an argument."""

import places


def bot(view, shift=0):
    return view.legal[(places.FIRST + shift) % len(view.legal)]
