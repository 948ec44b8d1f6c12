"""The system's file choosers. They do not block, and a `Refused` from `then` is shown as a message."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ashroad.ui.widgets.toast import refusals


def file_name(name: str, suffix: str) -> str:
    """A name that every system accepts for a file."""
    return (re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name)[:60].strip(" .") or "Untitled") + suffix


def pick_file(near: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    """`kinds` is Qt's filter, such as "Packs (*.json);;All files (*)"."""
    chooser = _chooser(near, title, kinds, then)
    chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
    chooser.open()


def pick_target(near: QWidget, title: str, kinds: str, name: str, then: Callable[[Path], object]) -> None:
    """Ask where to save. A name typed with no ending gets that of `name`."""
    chooser = _chooser(near, title, kinds, then)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(Path(name).suffix)
    chooser.selectFile(name)
    chooser.open()


def _chooser(near: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> QFileDialog:
    window = near.window()

    def chosen(name: str) -> None:
        window.setProperty("folder", str(Path(name).parent))
        with refusals(window):
            then(Path(name))

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    start = window.property("folder") or (documents if Path(documents).is_dir() else str(Path.home()))
    chooser = QFileDialog(window, title, start, kinds)
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.fileSelected.connect(chosen)
    return chooser
