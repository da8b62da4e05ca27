"""The rule systems. Nothing here does I/O, reads a clock or rolls its own dice."""
