#!/usr/bin/env bash
# Builds what Raspberry Pi OS has and Debian lacks. run.sh runs this in a throwaway copy of its root,
# with the sources in /part, and keeps /part/out.
set -euo pipefail
cd /part
mkdir out

get() { apt-get install -y --no-install-recommends "$@"; }

# PyPI's source, packed under the name that Raspberry Pi OS gives it.
lgpio() {
    get gcc python3-dev python3-setuptools swig
    tar -xf lgpio-*.tar.gz --strip-components=1
    PYPI=1 python3 setup.py build --build-lib deb/usr/lib/python3/dist-packages
    mkdir deb/DEBIAN
    printf '%s\n' 'Package: python3-lgpio' 'Version: 1' 'Architecture: all' 'Maintainer: none' \
        'Description: lgpio' >deb/DEBIAN/control
    dpkg-deb --build deb out/lgpio.deb
}

# Debian's kernel, with gpio-sim, which Debian leaves out, and the I2C adapter.
kernel() {
    local version
    get tiny-initramfs linux-image-arm64 linux-headers-arm64 linux-source make xz-utils
    version=$(ls /lib/modules)
    tar -xf /usr/src/linux-source-*.tar.xz --wildcards --transform 's|.*/||' \
        '*/gpio/gpio-sim.c' '*/gpio/gpiolib.h' '*/irq/irq_sim.c'
    # irq_sim is written to be built in, and calls what no module may.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
    printf '%s\n' '#include <linux/module.h>' 'MODULE_LICENSE("GPL");' >>irq_sim.c
    # gpio-sim has one pull for the program and the finger alike, so claiming a pin would let go of its key.
    sed -i -e '/^#define GPIO_SIM_NGPIO_MAX/a static DECLARE_BITMAP(pressed, GPIO_SIM_NGPIO_MAX);' \
        -e '/apply_pull(chip, line_attr->offset, pull)/i assign_bit(line_attr->offset, pressed, !pull);' \
        -e 's/apply_pull(chip, offset, 1)/apply_pull(chip, offset, !test_bit(offset, pressed))/' gpio-sim.c
    (($(grep -cw pressed gpio-sim.c) == 3))
    echo 'obj-m := gpio-sim.o irq_sim.o i2c-uart.o' >Kbuild
    make -C "/lib/modules/$version/build" M="$PWD" modules
    install -D -t "/lib/modules/$version/extra" ./*.ko
    depmod "$version"
    mktirfs -o out/initrd -m no -M no --include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4 "$version"
    cp "/boot/vmlinuz-$version" out/vmlinuz
    cp -a /lib/modules out/
}

"$1"
