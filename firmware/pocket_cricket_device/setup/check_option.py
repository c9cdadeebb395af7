"""For install.sh, before it changes anything: given KEY and VALUE, fails unless that may be written."""

import sys

from ..errors import UserError
from ..hardware.config import i2c_speed, profile_name

if __name__ == "__main__":
    key, value = sys.argv[1:]
    try:
        plain = str(profile_name(value) if key == "profile" else i2c_speed(value))
    except UserError as error:
        sys.exit(str(error))
    if value != plain:
        sys.exit(f"{key} cannot be {value!r}; write {plain}")
