"""What some editions of the course call `specs.ships`."""

from .ships import *  # noqa: F403
