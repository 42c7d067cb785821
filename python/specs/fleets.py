"""What some editions of the course call `specs.fleet`."""

from .fleet import *  # noqa: F403
