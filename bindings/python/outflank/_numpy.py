"""NumPy, imported on first use, so that the rest of the package works without it."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["np"]


class _LazyNumpy:
    def __getattr__(self, name: str) -> object:
        # Tools such as doctest probe a module's objects for special attributes.
        if name.startswith("__"):
            raise AttributeError(name)
        try:
            numpy = importlib.import_module("numpy")
        except ModuleNotFoundError as error:
            message = "Boards and Board.to_numpy need NumPy: pip install numpy"
            raise ModuleNotFoundError(message, name="numpy") from error
        value: object = getattr(numpy, name)
        setattr(self, name, value)
        return value


if TYPE_CHECKING:
    import numpy as np
else:
    np = _LazyNumpy()
