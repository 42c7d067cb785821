"""The weapons."""

from wardroom_kit.mirror import Laser, Railgun, Torpedo, Weapon

__all__ = ["Laser", "Railgun", "Torpedo", "Weapon"]
