from tests.support.ui import drive

__all__ = ["drive"]
