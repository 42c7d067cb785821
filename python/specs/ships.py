"""The ships, and their weapons."""

from wardroom_kit.mirror import (
    Battleship,
    Cruiser,
    Destroyer,
    Fighter,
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
