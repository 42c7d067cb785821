"""The fleet, and all that it holds."""

from wardroom_kit.mirror import (
    Battleship,
    Cruiser,
    Destroyer,
    Fighter,
    Fleet,
    InvalidFleetError,
    InvalidShipError,
    Laser,
    Railgun,
    Ship,
    Torpedo,
    Weapon,
)

__all__ = [
    "Battleship",
    "Cruiser",
    "Destroyer",
    "Fighter",
    "Fleet",
    "Frigate",
    "InvalidFleetError",
    "InvalidShipError",
    "Laser",
    "Railgun",
    "Ship",
    "Torpedo",
    "Weapon",
]

Frigate = Fighter
