"""What PyInstaller finds but the app does not need."""

import re
import sys
from pathlib import PurePath

EXCLUDED_MODULES = [
    # Ashroad is offline.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
    # Optional imports of our dependencies, found only because the development tools are installed.
    *("hypothesis", "mypy", "pygments", "pytest", "_pytest", "rich", "setuptools"),
    *("curses", "readline", "tkinter", "pydoc_data"),
]

_UNUSED_QT = re.compile(
    r"Qt/translations/|PySide6/translations/|opengl32sw"
    r"|Qt6?(Eglfs|EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|plugins/\w+/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|pdf|tga|wbmp|tvirtualkeyboard)"
)
# Python's own needs, and the small X helpers that desktops often lack. The rest, such as fontconfig, glib
# and libstdc++, must be the user's: an old copy breaks a newer system's fonts and graphics drivers.
_CARRIED = re.compile(
    r"lib(python|sqlite3|ffi|bz2|lzma|uuid|mpdec|expat|z\.|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)


def from_the_system(source: str) -> bool:
    return source.startswith(("/lib", "/usr/lib")) and "python3" not in PurePath(source).parent.as_posix()


def wanted(target: str, source: str) -> bool:
    path = PurePath(target)
    # pip's direct_url.json names the folder that the app was built in.
    if _UNUSED_QT.search(path.as_posix()) or (".dist-info" in target and path.name != "METADATA"):
        return False
    return not (sys.platform == "linux" and from_the_system(source)) or bool(_CARRIED.match(path.name))
