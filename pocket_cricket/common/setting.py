"""How a setting is declared: its default, how a saved value is read, and for a dial, how a menu shows it."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

T = TypeVar("T")


class Setting(Generic[T]):
    """A descriptor for a dataclass field. `read` takes a value as JSON has it, and raises if it is wrong."""

    def __init__(self, default: T, read: Callable[[Any], T]) -> None:
        self.default, self.read = default, read

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    if TYPE_CHECKING:  # with no `__get__`, Python itself gives the class this and an instance its value

        @overload
        def __get__(self, settings: None, owner: type) -> Self: ...
        @overload
        def __get__(self, settings: object, owner: type) -> T: ...
        def __get__(self, settings: object, owner: type) -> Any: ...

    def __set__(self, settings: object, value: T) -> None:
        # A dataclass passes the descriptor itself for a field that was not given.
        vars(settings)[self.name] = copy(self.default) if isinstance(value, Setting) else value


class Dial(Setting[T]):
    """A setting that a menu steps through. `words` has each of its values, in order, as the tile shows it."""

    def __init__(self, label: str, default: T, words: Mapping[T, str]) -> None:
        super().__init__(default, {value: value for value in words}.__getitem__)
        self.label, self.words = label, words


def switch(label: str, default: bool = False) -> Dial[bool]:
    return Dial(label, default, {False: "off", True: "on"})
