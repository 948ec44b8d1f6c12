"""A PDF from the command line, with no display."""

import os
import sys
from collections.abc import Collection

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.model import Gang
from ashroad.ui import preflight


def pdf_of(gang: Gang, parts: Collection[str], paper: str, landscape: bool) -> bytes:
    # Elsewhere the system's own platform needs no display, and is the one that knows the fonts.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # A desktop's theme would look for its display.
    preflight.check()
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtWidgets import QApplication

    from ashroad.ui.printing.document import Order, paper_layout, pdf

    if not QApplication.instance():
        QApplication(["ashroad"])
    if not QFontDatabase.families():
        raise Refused(f"There are no fonts to print with. Install one, such as {preflight.FONT_PACKAGE}.")
    return pdf(Order(gang, parts), paper_layout(paper, landscape))
