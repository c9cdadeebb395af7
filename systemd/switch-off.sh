#!/bin/sh
# systemd runs this last of all, once the disks are read-only. A reboot must keep its power.
[ "$1" = poweroff ] || exit 0
exec /opt/pocket-cricket/current/bin/python -m pocket_cricket_device.commands.switch_off
