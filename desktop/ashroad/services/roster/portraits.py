"""Portraits, kept apart from the roster so that a purchase does not rewrite a picture."""

import base64
from dataclasses import replace

from ashroad.services.roster.books import load_gang
from ashroad.store.records import Document, Entry
from ashroad.store.store import Store

PORTRAIT = "portrait"


def portrait(store: Store, model_id: str) -> bytes:
    """An image file's content, or nothing."""
    found = store.documents(PORTRAIT, model_id=model_id)
    return base64.b64decode(found[0].data["image"]) if found else b""


def set_portrait(store: Store, gang_id: str, model_id: str, image: bytes) -> None:
    """No bytes removes it."""
    model = load_gang(store, gang_id).model(model_id)
    old = store.documents(PORTRAIT, model_id=model.id)
    document = old[0] if old else Document(kind=PORTRAIT, gang_id=gang_id, model_id=model.id)
    with store.operation(f"{'Set' if image else 'Remove'} the portrait of {model.title}") as op:
        if image:
            op.put(replace(document, data={"image": base64.b64encode(image).decode("ascii")}))
        else:
            op.delete(document)
        text = f"{model.title}: portrait {'set' if image else 'removed'}"
        op.put(Entry(gang_id=gang_id, model_id=model.id, kind="change", text=text))
