"""Which key each contact is, as the handheld is held now."""

from .board import Board


class Keymap:
    """Contacts 1 to 6 are the keys of an upright handheld. Any more are keys only when it is flipped."""

    def __init__(self, board: Board) -> None:
        self._board = board
        pins = dict.fromkeys((*board.keys, *board.key_pins_when(flipped=True).values()))
        self.contacts = dict(enumerate(pins, 1))
        self._pressed_as: dict[int, int | None] = {}

    def key(self, contact: int, down: bool, flipped: bool) -> int | None:
        """A key goes up as the key that went down, even if it has just flipped the screen."""
        if down:
            keys = {pin: key for key, pin in self._board.key_pins_when(flipped).items()}
            self._pressed_as[contact] = keys.get(self.contacts[contact])
        return self._pressed_as.get(contact)
