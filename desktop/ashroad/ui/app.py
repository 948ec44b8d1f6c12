"""Runs the window."""

import gc
from pathlib import Path


def run(path: Path | None, demo: bool) -> int:
    # What start-up loads lives to the end. Collecting among it would slow the launch, and later drop frames.
    gc.disable()
    from PySide6.QtWidgets import QApplication

    from ashroad.ui.launch import start

    start(path, demo)
    gc.freeze()
    gc.enable()
    return QApplication.exec()
