"""For install.sh. Imports all that the game puts off until later, so that what is missing shows now."""

from importlib import import_module
from pkgutil import walk_packages

# No module of ours imports these at its top.
LIBRARIES = ("anyascii", "gpiozero.pins.lgpio", "platformdirs", "spidev", "striprtf.striprtf")

for library in LIBRARIES:
    import_module(library)
for package in ("pocket_cricket", "pocket_cricket_device"):
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
