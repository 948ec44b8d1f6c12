"""Finds out whether Qt can open a window before Qt tries, because Qt aborts when it cannot.

It loads only what Qt is about to load anyway. Importing it needs only the standard library, so that the
bootstrap script and the .deb take their list of packages from here.
"""

import ctypes
import os
import shutil
import socket
import sys
from pathlib import Path

from ashroad.engine.errors import Refused

# Each library that Qt's wheel leaves to the system, with its package in Debian and Ubuntu.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
PLATFORM_LIBRARIES = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb.so.1": "libxcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
# A Wayland desktop has its own libraries already.
DESKTOP_LIBRARIES = QT_LIBRARIES | PLATFORM_LIBRARIES["xcb"]
FONT_PACKAGE = "fonts-dejavu-core"

_WAY_OUT = "Start it from a desktop session, or see `ashroad --help` for what works without one."


def missing(libraries: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in libraries.items() if not _loads(name)}


def advice(libraries: dict[str, str]) -> str:
    """How to get these libraries on this system."""
    if shutil.which("apt-get"):
        return f"Install them with: sudo apt-get install {' '.join(libraries.values())}"
    for tool in ("dnf", "zypper"):
        if shutil.which(tool):
            wanted = " ".join(f"'{name}()(64bit)'" for name in libraries)
            return f"Install them with: sudo {tool} install {wanted}"
    return f"Install the packages that hold: {' '.join(libraries)}"


def check() -> None:
    """Refuses, with the remedy, if Qt could not open a window."""
    if sys.platform == "linux":
        _check_platforms()
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise Refused(f"Qt cannot be loaded: {error}.") from error


def _check_platforms() -> None:
    # Qt takes a list such as "wayland;xcb:option" and uses the first that works.
    asked = [
        name.partition(":")[0].lower() for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name
    ]
    found = [
        name for name, key in (("wayland", "WAYLAND_DISPLAY"), ("xcb", "DISPLAY")) if os.environ.get(key)
    ]
    obstacles: list[str] = []
    for platform in asked or found:
        if not (obstacle := _obstacle(platform)):
            if obstacles or (not asked and found == ["wayland"]):
                os.environ["QT_QPA_PLATFORM"] = platform
            return
        obstacles.append(obstacle)
    raise Refused(obstacles[-1] if obstacles else f"There is no display to open the window on. {_WAY_OUT}")


def _obstacle(platform: str) -> str | None:
    family = platform.partition("-")[0]  # As in "wayland-egl".
    if absent := missing(QT_LIBRARIES | PLATFORM_LIBRARIES.get(family, {})):
        return f"The window needs system libraries that are missing. {advice(absent)}"
    if family == "xcb" and not _x_answers():
        return f"The display “{os.environ.get('DISPLAY', '')}” cannot be reached. {_WAY_OUT}"
    if family == "wayland" and not _wayland_answers():
        return f"The Wayland display cannot be reached. {_WAY_OUT}"
    if family not in PLATFORM_LIBRARIES and not _has_plugin(family):
        return f"Qt has no platform called “{platform}”. Clear the setting with: unset QT_QPA_PLATFORM"
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: a bare X server resets when its last client leaves, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _wayland_answers() -> bool:
    if "WAYLAND_SOCKET" in os.environ:  # Already connected, by the compositor that started us.
        return True
    address = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
    with socket.socket(socket.AF_UNIX) as probe:
        try:
            probe.connect(str(address))
        except OSError:
            return False
    return True


def _has_plugin(platform: str) -> bool:
    try:
        from PySide6.QtCore import QLibraryInfo
    except ImportError:
        return True  # `check` reports that next.
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    return (plugins / "platforms" / f"libq{platform}.so").exists()
