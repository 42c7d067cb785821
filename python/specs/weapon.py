"""What some editions of the course call `specs.weapons`."""

from .weapons import *  # noqa: F403
