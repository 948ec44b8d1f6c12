"""Choosing a picture for a model's card."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.model import Model
from ashroad.services.roster.portraits import set_portrait
from ashroad.ui.files.pickers import pick_file
from ashroad.ui.gangs.screen import GangsScreen

PORTRAIT_SIDE = 384


def shrunk(path: Path) -> bytes:
    """A picture as a small file, the right way up."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size, most = reader.size(), QSize(PORTRAIT_SIDE, PORTRAIT_SIDE)
    if max(size.width(), size.height()) > PORTRAIT_SIDE:
        reader.setScaledSize(size.scaled(most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Refused(f"{path.name} cannot be read as a picture: {reader.errorString().lower()}.")
    buffer = QBuffer()
    QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg").write(image)
    return bytes(buffer.data().data())


def pick_portrait(screen: GangsScreen, model: Model) -> None:
    gang_id, kinds = screen.gang.id, "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp);;All files (*)"
    pick_file(
        screen,
        "Choose a portrait",
        kinds,
        lambda path: set_portrait(screen.store, gang_id, model.id, shrunk(path)),
    )
