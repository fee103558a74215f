"""The scale of grades. It loads nothing heavy, so that any page or command can name one."""

from typing import Literal

Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
RIGHT = ("best", "fine")
