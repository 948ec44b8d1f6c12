"""Runs the window."""

import gc
from importlib import import_module
from pathlib import Path

from ashroad.ui import preflight


def run(path: Path | None, demo: bool) -> int:
    # What start-up loads lives to the end. Collecting among it would slow the launch, and later drop frames.
    gc.disable()
    try:
        # Once PySide is loaded it reads the source of every module that is imported, and SQL has hundreds.
        import_module("ashroad.services.campaigns")
        preflight.check()
        from PySide6.QtWidgets import QApplication

        from ashroad.ui.launch import start

        start(path, demo)
        gc.freeze()
    finally:
        gc.enable()
    return QApplication.exec()
