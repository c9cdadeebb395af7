"""Gets between SQLite and the disk, by its own interface for that, to fail or kill at any write or sync."""

import _sqlite3
import ctypes
import errno
import os
import sqlite3
from contextlib import contextmanager
from ctypes import CFUNCTYPE, POINTER, c_int, c_int64, c_void_p
from pathlib import Path

SQLITE = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
SQLITE.sqlite3_vfs_find.restype = c_void_p

Open = CFUNCTYPE(c_int, c_void_p, c_void_p, POINTER(c_void_p), c_int, c_void_p)
METHODS = 19  # the length of sqlite3_io_methods, in pointers
WATCHED = {
    "write": (3, CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_int64)),
    "truncate": (4, CFUNCTYPE(c_int, c_void_p, c_int64)),
    "sync": (5, CFUNCTYPE(c_int, c_void_p, c_int)),
}


class Vfs(ctypes.Structure):
    _fields_ = (("sizes", c_int * 3), ("next_name_and_data", c_void_p * 3), ("open", c_void_p))


class Disk:
    """`before` is told of each operation, and may answer with an error code to fail it."""

    def __init__(self):
        self._before, self._shims, self._watchers, self._callbacks = None, {}, [], []
        vfs = Vfs.from_address(SQLITE.sqlite3_vfs_find(None))
        self._real_open = Open(vfs.open)
        vfs.open = self._keep(Open(self._open))

    @property
    def before(self):
        return self._before

    @before.setter
    def before(self, before):
        """Without one, SQLite calls its own methods, which is much quicker."""
        self._before = before
        for methods, place, real, watched in self._watchers:
            methods[place] = watched if before else real

    @contextmanager
    def full(self):
        self.before = lambda operation: sqlite3.SQLITE_FULL if operation == "write" else None
        try:
            yield
        finally:
            self.before = None

    def _open(self, vfs, name, file, flags, out_flags):
        code = self._real_open(vfs, name, file, flags, out_flags)
        if real := file[0]:
            if real not in self._shims:
                self._shims[real] = self._shim(real)
            file[0] = ctypes.addressof(self._shims[real])
        return code

    def _shim(self, real):
        methods = (c_void_p * METHODS).from_buffer_copy(
            ctypes.string_at(real, METHODS * ctypes.sizeof(c_void_p))
        )
        for operation, (place, kind) in WATCHED.items():
            watched = self._keep(kind(self._watched(operation, kind(methods[place]))))
            self._watchers.append((methods, place, methods[place], watched))
        self.before = self._before
        return methods

    def _watched(self, operation, real):
        return lambda *arguments: (self.before and self.before(operation)) or real(*arguments)

    def _keep(self, callback):
        self._callbacks.append(callback)
        return ctypes.cast(callback, c_void_p).value


DISK = Disk()


@contextmanager
def read_only(folder, monkeypatch):
    """The tests may run as root, whom permissions do not stop."""
    connect, access, write = sqlite3.connect, os.access, Path.write_bytes

    def connect_to_read(path, *arguments, **options):
        return connect(path.replace("=rw", "=ro") if str(folder) in path else path, *arguments, **options)

    def refuse(path, content):
        if path.parent == folder:
            raise OSError(errno.EROFS, "Read-only file system")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_to_read)
        patch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
        patch.setattr(Path, "write_bytes", refuse)
        yield
