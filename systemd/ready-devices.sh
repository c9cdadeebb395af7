#!/bin/sh
# Does for the game's devices what udev will do later, once it has been through every other device.
# Nothing here has to succeed: the game keeps looking for its panel, and restarts until it has its pins.

for bus in /sys/bus/platform/devices/*.i2c /sys/bus/platform/devices/*.spi; do
    if [ -e "$bus" ] && [ ! -e "$bus/driver" ]; then
        read -r name <"$bus/modalias"
        modprobe --quiet --use-blacklist "$name"
    fi
done

give() {
    group=$1
    shift
    if [ -e "$1" ]; then chgrp "$group" "$@" && chmod 660 "$@"; fi
}

give gpio /dev/gpiochip*
give i2c /dev/i2c-*
give spi /dev/spidev*
