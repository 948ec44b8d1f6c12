"""What happens to an exception that nothing else caught."""

import re
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pkgutil import resolve_name
from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import tell, top_dialog
from ashroad.ui.widgets.toast import toast

_HEADING = "Something went wrong"
_LARGEST_LOG = 1_000_000


def report_fault(
    window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An `excepthook`: a refusal is a message, and anything else is logged and shown with a way to go on."""
    # PySide puts this before the words of whatever escapes from an event handler.
    words = re.sub(r"Error calling Python override of \S+ ", "", str(error))
    if isinstance(error, Refused):
        toast(window, words, "bad")
        return
    if isinstance(error, KeyboardInterrupt):
        window.close()
        return
    details = "".join(traceback.format_exception(kind, error, trace))
    sys.__excepthook__(kind, error, trace)
    logged = _log(details)
    top = top_dialog(window)
    # A fault in painting comes again with every frame.
    if top and top.accessibleName() == _HEADING:
        return
    dialog = tell(
        window,
        _HEADING,
        "Ashroad could not finish that step. A change is saved whole or not at all, so your campaign is "
        f"sound and you can go on.\n\n{kind.__name__}: {words[:300]}{logged}",
    )
    dialog.cancel_button.hide()
    dialog.bind("Esc", dialog.reject)
    dialog.footer.addWidget(Button("Copy the details", lambda: QApplication.clipboard().setText(details)))

    def save_battle() -> None:
        dialog.dismiss()
        resolve_name("ashroad.ui.files.reporting:save_battle")(window, details)

    dialog.footer.addWidget(Button("Save a bug report…", save_battle))
    dialog.set_action("Go on", lambda: None)


def _log(details: str) -> str:
    """Returns a sentence on where the details went, or nothing if the disk would not take them."""
    with suppress(OSError, Refused):
        path = campaigns.home() / "ashroad.log"
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now().astimezone().isoformat(timespec='seconds')}\n{details}\n")
        return f"\n\nThe details are in {path}"
    return ""
