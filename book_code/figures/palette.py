"""One colour for each quantity, in text, formulas and figures alike.

Each has a contrast of at least 3:1 against both the light and the dark page.
"""

from typing import Literal

Quantity = Literal["data", "prediction", "miss", "weight", "bias", "derivative", "best", "guide"]

COLOURS: dict[Quantity, str] = {
    "data": "#6f7b8f",
    "prediction": "#2f7de1",
    "miss": "#e0502f",
    "weight": "#9a5fe0",
    "bias": "#0d92a3",
    "derivative": "#bd7a00",
    "best": "#1f9950",
    "guide": "#8a8f98",
}
