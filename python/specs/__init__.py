"""The Galaxy Conflict course's modules, for editors, tests and scripts. A bot gets the same classes from its kit."""
