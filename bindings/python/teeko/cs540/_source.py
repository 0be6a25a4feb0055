"""Loads a submission's modules, in the host. It imports nothing from the package."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CLASS_NAMES = ("TeekoPlayer", "Teeko2Player")

MOST_MESSAGE_CHARS = 200


class Source:
    """A submission's file, and the package that it is part of."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder, file = os.path.split(path)
        self.stem = os.path.splitext(file)[0]
        # The outermost package, or else the file's folder, which stands in for one.
        self.top = self.folder
        while _is_package(self.top) and _is_package(os.path.dirname(self.top)):
            self.top = os.path.dirname(self.top)
        self.subfolders = path[len(self.top) :].split(os.sep)[1:-1]
        self.package = os.path.basename(self.top)
        beside = os.path.join(self.top, self.package)
        is_shadowed = os.path.exists(beside) or os.path.exists(beside + ".py")
        if (
            not self.package.isidentifier()
            or self.package in sys.stdlib_module_names
            or (is_shadowed and not _is_package(self.top))
        ):
            self.package = "_submission"
        parts = [self.package, *self.subfolders, self.stem]
        self.module_name = ".".join(parts[:-1] if self.stem == "__init__" else parts)

    def load(self) -> None:
        """Runs the file, so that both absolute and relative imports of its neighbours work."""
        os.chdir(self.folder)
        sys.argv = [self.path]
        sys.path.insert(0, self.folder)
        # Python would prefer the installed package to a folder without `__init__.py`.
        own_teeko = os.path.join(self.folder, "teeko")
        if os.path.isdir(own_teeko) and not (_is_package(own_teeko) or self.has("teeko.py")):
            _add_package("teeko", own_teeko)
        if _is_package(self.top):
            sys.path.append(os.path.dirname(self.top))
        name, folder = self.package, self.top
        _add_package(name, folder)
        for subfolder in self.subfolders:
            name, folder = f"{name}.{subfolder}", os.path.join(folder, subfolder)
            _add_package(name, folder)
        if self.module_name not in sys.modules:
            module = ModuleType(self.module_name if _is_package(self.top) else self.stem)
            module.__package__ = name
            sys.modules[self.module_name] = module
            sys.modules.setdefault(self.stem, module)
            _execute(self.path, module)

    def has(self, file: str) -> bool:
        return os.path.isfile(os.path.join(self.folder, file))

    def player_class(self) -> Any:
        """The class that plays, once the file has defined it."""
        names = getattr(sys.modules.get(self.module_name), "__dict__", {})
        found = (names.get(name) for name in CLASS_NAMES)
        return next((player for player in found if hasattr(player, "make_move")), None)

    def describe(self, error: BaseException) -> str:
        """The innermost line of the submission's own code that an error passed, and the error."""
        place = ""
        step = error.__traceback__
        while step:
            code = step.tb_frame.f_code
            file = code.co_filename
            if file.startswith(self.top + os.sep):
                name = os.path.relpath(file, self.top)
                place = f"{name}, line {step.tb_lineno}, in {code.co_name}: "
            step = step.tb_next
        detail = "" if error.args == (None,) else error
        message = f"{type(error).__name__}: {detail}"[:MOST_MESSAGE_CHARS]
        return place + " ".join(message.split()).removesuffix(":")


def _is_package(folder: str) -> bool:
    has_parent = folder != os.path.dirname(folder)
    return has_parent and os.path.isfile(os.path.join(folder, "__init__.py"))


def _add_package(name: str, folder: str) -> None:
    if name in sys.modules:
        return
    package = sys.modules[name] = ModuleType(name)
    package.__package__ = name
    package.__spec__ = ModuleSpec(name, None, is_package=True)
    package.__path__ = package.__spec__.submodule_search_locations = [folder]
    if _is_package(folder):
        _execute(os.path.join(folder, "__init__.py"), package)


def _execute(path: str, module: ModuleType) -> None:
    # Invalid UTF-8 is only likely in comments and prompts, so replacing it changes no move.
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    module.__file__ = path
    exec(code, vars(module))
