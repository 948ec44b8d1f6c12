from tests.support.aftermath import feud, founded

__all__ = ["feud", "founded"]
