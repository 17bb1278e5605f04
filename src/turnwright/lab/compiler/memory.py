"""Moves dataclasses into and out of the flat 64-bit words that compiled code works on.

Lists are found by their distance from the field that holds them, so a packed value has no capacity to outgrow and
can be copied as plain bytes.
"""

import copy
import ctypes
import mmap
import struct
from array import array
from collections.abc import Iterator
from typing import Any, Generic, Literal, TypeVar

from turnwright.lab.compiler.kinds import FLOAT, INT, Group, Items, Kind, Record, fields_of, size_of

T = TypeVar("T")


def lay_out(value: Any, kind: Kind, borrowed: list[tuple[int, memoryview]]) -> "array[int]":
    """The value's words. Buffers in place of lists are not copied: their places are noted in `borrowed`."""
    words = array("q", bytes(8 * size_of(kind)))

    def put(value: Any, kind: Kind, at: int) -> None:
        if kind is INT:
            words[at] = value
        elif kind is FLOAT:
            words[at] = struct.unpack("q", struct.pack("d", value))[0]
        elif isinstance(kind, Record):
            for name, field in fields_of(kind.cls).items():
                put(getattr(value, name), field.kind, at + field.offset)
        elif isinstance(kind, Group):
            for member, item in zip(value, kind.items, strict=True):
                put(member, item, at)
                at += size_of(item)
        elif isinstance(kind, Items):
            start, stride = len(words), size_of(kind.item)
            words[at], words[at + 1] = start - at, len(value)
            if isinstance(value, memoryview):
                borrowed.append((at, value))
            elif kind.item is INT:
                words.extend(value)
            else:
                words.frombytes(bytes(8 * stride * len(value)))
                for index, member in enumerate(value):
                    put(member, kind.item, start + index * stride)

    put(value, kind, 0)
    return words


class Packed(Generic[T]):
    """A dataclass in compiled form. The word before it holds its size, for `restore` and `words_of`."""

    def __init__(self, value: T) -> None:
        self.value = value
        self._borrowed: list[tuple[int, memoryview]] = []
        self._words = lay_out(value, Record(type(value)), self._borrowed)
        self._words.insert(0, len(self._words))
        self.address = self._words.buffer_info()[0] + 8
        for at, buffer in self._borrowed:
            self._words[at + 1] = (ctypes.addressof(ctypes.c_char.from_buffer(buffer)) - self.address) // 8 - at

    def copy(self) -> "Packed[T]":
        """Other words of the same shape, for compiled code to work in."""
        twin = copy.copy(self)
        twin._words = self._words[:]
        twin.address = twin._words.buffer_info()[0] + 8
        return twin

    def read(self) -> T:
        """The dataclass, brought up to date with what compiled code did to its words."""
        self._get(self.value, Record(type(self.value)), 1)
        return self.value

    def _get(self, old: Any, kind: Kind, at: int) -> Any:
        words = self._words
        if kind is INT:
            return old if old == words[at] else type(old)(words[at])
        if kind is FLOAT:
            return struct.unpack_from("d", words, 8 * at)[0]
        if isinstance(kind, Record):
            for name, field in fields_of(kind.cls).items():
                object.__setattr__(old, name, self._get(getattr(old, name), field.kind, at + field.offset))
        elif isinstance(kind, Group):
            members = []
            for member, item in zip(old, kind.items, strict=True):
                members.append(self._get(member, item, at))
                at += size_of(item)
            return kind.cls(*members) if kind.cls else tuple(members)
        elif isinstance(kind, Items) and isinstance(old, list):
            start, stride = at + words[at], size_of(kind.item)
            if kind.item is INT and old and type(old[0]) is int:
                return words[start : start + len(old)].tolist()
            return [self._get(member, kind.item, start + index * stride) for index, member in enumerate(old)]
        return old

    def numbers(self) -> Iterator[tuple[int, str]]:
        """The place of every number, counted as in `words_of`, with its field's tag. A list's items have none."""

        def walk(kind: Kind, at: int, tag: str) -> Iterator[tuple[int, str]]:
            if isinstance(kind, Record):
                for field in fields_of(kind.cls).values():
                    yield from walk(field.kind, at + field.offset, field.tag)
            elif isinstance(kind, Items):
                for index in range(self._words[at + 2]):
                    yield from walk(kind.item, at + self._words[at + 1] + index * size_of(kind.item), "")
            else:
                yield from ((at + word, tag) for word in range(size_of(kind)))

        return walk(Record(type(self.value)), 0, "")


def zeroed(count: int, form: Literal["q", "d"] = "q") -> Any:
    """Stands in for a long list of zeros in a packed dataclass. It takes memory only as it is written to."""
    return memoryview(mmap.mmap(-1, 8 * count)).cast(form)


def restore(target: T, source: T) -> None:
    """Make one packed dataclass equal to another of the same shape. Compiled, this is one copy of memory."""
    for name, field in fields_of(type(source)).items():
        value = getattr(source, name)
        if isinstance(field.kind, Record):
            restore(getattr(target, name), value)
        elif isinstance(field.kind, Items) and isinstance(field.kind.item, Record):
            for pair in zip(getattr(target, name), value, strict=True):
                restore(*pair)
        else:
            object.__setattr__(target, name, value.copy() if isinstance(value, list) else value)


def words_of(value: object) -> list[int]:
    """A packed dataclass as its words. Compiled, the list is the value's own memory; interpreted, it is a copy."""
    return lay_out(value, Record(type(value)), []).tolist()
