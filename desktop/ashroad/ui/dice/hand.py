"""The dice of one roll, as a player enters them."""

from ashroad.engine.dice import Face, face_text
from ashroad.engine.rolls import Roll, Thrown


class Hand:
    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.typed = ""  # the start of a number on a die of ten sides or more
        self._entered: list[tuple[int, Face | None, str]] = []  # (throw, face, shortcut), oldest first

    def faces(self, index: int) -> tuple[Face, ...]:
        return tuple(face for throw, face, _ in self._entered if throw == index and face is not None)

    def shortcut(self, index: int) -> str:
        return next((text for throw, _, text in self._entered if throw == index and text), "")

    def complete(self, index: int) -> bool:
        return bool(self.shortcut(index)) or len(self.faces(index)) == self.roll.throws[index].number

    @property
    def waiting(self) -> int | None:
        """The throw that a typed digit belongs to, or None once every die is in."""
        return next((n for n in range(len(self.roll.throws)) if not self.complete(n)), None)

    def shortcuts(self, index: int) -> list[str]:
        """The one-tap answers, unless they are only the faces of a single die over again."""
        throw, texts = self.roll.throws[index], list(self.roll.shortcuts(index))
        faces = {face_text(face) for face in throw.die.faces}
        special = any(isinstance(face, str) for face in throw.die.faces)
        same = len(texts) == len(faces) and (special or all(t.lstrip("-").isdigit() for t in texts))
        return [] if throw.number == 1 and same else [text for text in texts if text]

    def tap(self, index: int, face: Face) -> None:
        """Enter the next die of a throw. One that was complete starts again."""
        if self.complete(index):
            self._clear(index)
        self.typed = ""
        self._entered.append((index, face, ""))

    def cut_short(self, index: int, shortcut: str) -> None:
        self._clear(index)
        self._entered.append((index, None, shortcut))

    def type_digit(self, digit: str) -> None:
        if self.waiting is None:
            return
        sides, number = len(self.roll.throws[self.waiting].die.faces), int(self.typed + digit)
        if 1 <= number <= sides:
            self.typed = str(number)
            if number * 10 > sides:
                self.end_number()

    def end_number(self) -> None:
        if self.typed and self.waiting is not None:
            self.tap(self.waiting, self.roll.throws[self.waiting].die.faces[int(self.typed) - 1])

    def take_back(self) -> bool:
        """Forget the last entry. False if there was none."""
        if self.typed:
            self.typed = ""
            return True
        return bool(self._entered and self._entered.pop())

    @property
    def started(self) -> bool:
        return bool(self._entered)

    def answer(self, rest: Thrown | None = None) -> Thrown:
        """What was entered, with any dice that are still missing taken from `rest`."""
        return Thrown(
            tuple(
                self.shortcut(n) or (*self.faces(n), *(rest.dice[n][len(self.faces(n)) :] if rest else ()))
                for n in range(len(self.roll.throws))
            )
        )

    def _clear(self, index: int) -> None:
        self._entered = [entry for entry in self._entered if entry[0] != index]
