"""Joins the console of the process whose id is the first line of input, and acts as its user.

Each later line is a JSON string to type. It is answered with the screen as it was before that.
"""

import ctypes
import json
import msvcrt
import os
import struct
import sys
import time
from ctypes import wintypes

kernel = ctypes.windll.kernel32
_KEY_EVENT, _ENTER = 1, 13
_RED_GREEN_BLUE = 7


def join(pid):
    kernel.FreeConsole()
    # A new process takes a moment to get its console.
    deadline = time.monotonic() + 60
    while not kernel.AttachConsole(pid):
        if time.monotonic() > deadline:
            raise ctypes.WinError()
        time.sleep(0.01)
    kernel.SetConsoleCtrlHandler(None, True)


def device(name):
    return wintypes.HANDLE(msvcrt.get_osfhandle(os.open(name, os.O_RDWR)))


def read(screen):
    """The text up to the cursor, without the spaces that fill each row."""
    info, count = ctypes.create_string_buffer(22), wintypes.DWORD()
    kernel.GetConsoleScreenBufferInfo(screen, info)
    width, _, column, row = struct.unpack_from("4h", info)
    lines, colours = [], set()
    for y, cells in enumerate([width] * row + [column]):
        letters, styles = ctypes.create_unicode_buffer(cells + 1), (wintypes.WORD * cells)()
        kernel.ReadConsoleOutputAttribute(screen, styles, cells, y << 16, ctypes.byref(count))
        kernel.ReadConsoleOutputCharacterW(screen, letters, cells, y << 16, ctypes.byref(count))
        lines.append(letters.value.rstrip() if y < row else letters.value)
        colours.update(style & _RED_GREEN_BLUE for style in styles)
    return {"text": "\n".join(lines), "has_colour": len(colours) > 1}


def press(keyboard, key):
    for is_down in (True, False):
        code = _ENTER if key == "\r" else 0
        event = struct.pack("Hi4HI", _KEY_EVENT, is_down, 1, code, 0, ord(key), 0)
        kernel.WriteConsoleInputW(keyboard, event, 1, ctypes.byref(wintypes.DWORD()))


def main():
    join(int(input()))
    keyboard, screen = device("CONIN$"), device("CONOUT$")
    for line in sys.stdin:
        shown = read(screen)
        for key in json.loads(line):
            press(keyboard, key)
        print(json.dumps(shown), flush=True)


if __name__ == "__main__":
    main()
