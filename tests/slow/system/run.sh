#!/usr/bin/env bash
# Checks the installer and the units in a Debian root of its own.
#
#   sudo tests/slow/system/run.sh install [bookworm|trixie]    under systemd-nspawn, with mock pins
#   sudo tests/slow/system/run.sh rollback [SUITE [COMMIT]]    only its checks of the saves; from COMMIT, if given
#   sudo tests/slow/system/run.sh boot [bookworm|trixie]       under QEMU, with a kernel and devices
#
# Needs apt's and pip's indexes to fill build/system/SUITE, which is a cache. The root boots with no way
# out. DEBIAN_MIRROR overrides debootstrap's mirror. PYTHON names a Python that has pip and, for boot, the game.
# For boot, IMAGE names a Raspberry Pi OS Lite image of that suite, to use in place of Debian's root.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin
cd "$(dirname "$0")/../../.."

die() {
    echo "$0: $*" >&2
    exit 1
}

tools=(debootstrap systemd-nspawn git)
trial=${1-}
older=
case $trial in
install) suite=${2:-bookworm} ;;
rollback) suite=${2:-bookworm} older=${3-} ;;
boot)
    suite=${2:-trixie}
    tools+=(qemu-system-aarch64 dtc mke2fs mformat)
    [[ $(uname -m) == aarch64 ]] || die "this needs an arm64 machine, since the root is also run natively"
    ;;
*) die "the trial is install, rollback or boot" ;;
esac
case $suite in
bookworm) python_version=3.11 ;;
trixie) python_version=3.13 && export SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 ;;
*) die "the suite is bookworm or trixie" ;;
esac
((EUID == 0)) || die "run this as root"
python=${PYTHON:-python3}
for tool in "${tools[@]}"; do
    command -v "$tool" >/dev/null || die "no $tool; docs/testing.md says what to install"
done
"$python" -m pip --version >/dev/null || die "no pip; apt install python3-pip"

image=
if [[ $trial == boot && -n ${IMAGE-} ]]; then
    [[ -f $IMAGE ]] || die "no image at $IMAGE; give its whole path"
    hash xz partx || die "an image needs xz and partx"
    image=$IMAGE
fi

cache=$PWD/build/system/$suite
base=$cache/base
root=$cache/$trial
# As the checkout's owner, so that build/ stays theirs to write in.
[[ -d build ]] || install -d -o "$(stat -c %u .)" -g "$(stat -c %g .)" build
mkdir -p "$cache"
# With --keep-unit, two containers would share a control group.
exec 9>build/system/lock
flock 9

# run_in ROOT COMMAND...
run_in() {
    systemd-nspawn -q -D "$1" --register=no --keep-unit --console=pipe --resolv-conf=replace-host \
        -E DEBIAN_FRONTEND=noninteractive "${@:2}" </dev/null
}

# cached NAME KEY COMMAND...: runs the command unless it last succeeded with this key.
cached() {
    [[ $(cat "$cache/$1.done" 2>/dev/null) == "$2" ]] && return
    rm -f "$cache/$1.done"
    echo "Making the $1 for $suite. This happens once; the log is $cache/$1.log"
    # shellcheck disable=SC2064  # $1 is gone by then
    trap "tail '$cache/$1.log'" EXIT
    ("${@:3}") >"$cache/$1.log" 2>&1
    trap - EXIT
    echo "$2" >"$cache/$1.done"
}

# Fetched but not installed: that is for the installer, or for the check that needs them.
fetched=(python3-venv python3-spidev python3-packaging polkitd dnsmasq-base network-manager caddy)
fetched+=(cloud-init netplan.io dosfstools e2fsprogs kmod udev)
lgpio=lgpio==0.2.2.0

make_base() {
    rm -rf "$base"
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,python3 \
        "$suite" "$base" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    run_in "$base" apt-get update
    run_in "$base" apt-get install -y --no-install-recommends libpam-systemd openssh-server openssh-client
    run_in "$base" apt-get clean
    run_in "$base" apt-get install -y --no-install-recommends --download-only "${fetched[@]}"
}

# The image's two partitions, as folders. The machine keeps Debian's kernel, which has its pins and bus.
unpack_image() {
    local disk=$cache/image.img mounted=$cache/mounted starts
    rm -rf "$base"
    mkdir -p "$mounted"
    xz --decompress --stdout --force "$image" >"$disk"
    mapfile -t starts < <(partx --noheadings --raw --output START "$disk")
    ((${#starts[@]} == 2)) || die "$image does not have the two partitions of Raspberry Pi OS"
    # shellcheck disable=SC2016  # the inner shell's own
    unshare --mount sh -c 'mount -o "loop,ro,offset=$1" "$2" "$3" && cp -a "$3" "$4"' sh \
        $((starts[1] * 512)) "$disk" "$mounted" "$base"
    grep -qx "VERSION_CODENAME=$suite" "$base/usr/lib/os-release" || die "$image is not $suite"
    mcopy -s -i "$disk@@$((starts[0] * 512))" '::*' "$base/boot/firmware"
    rm "$disk"
    : >"$base/etc/fstab"
    touch "$base/etc/cloud/cloud-init.disabled" # until the root is fitted
    run_in "$base" systemctl mask userconfig.service # which would wait at a prompt meanwhile
    run_in "$base" apt-get update
    run_in "$base" apt-get install -y --no-install-recommends --download-only --reinstall "${fetched[@]}"
}

make_part() {
    local workshop=$cache/workshop
    rm -rf "$workshop" "${cache:?}/$1"
    cp -a "$base" "$workshop"
    install -D -t "$workshop/part" tests/slow/system/workshop.sh tests/slow/system/machine/i2c-uart.c
    if [[ $1 == lgpio ]]; then
        "$python" -m pip download --no-deps --no-binary lgpio --dest "$workshop/part" "$lgpio"
    fi
    run_in "$workshop" apt-get update
    run_in "$workshop" bash /part/workshop.sh "$1"
    mv "$workshop/part/out" "$cache/$1"
    rm -rf "$workshop"
}

fetch_wheels() {
    local needs glibc platforms=()
    needs=$("$python" -c 'import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))
print(*project["build-system"]["requires"], *project["project"]["dependencies"], sep="\n")')
    [[ $(cat "$cache/wheels.txt" 2>/dev/null) == "$needs" ]] && return
    for glibc in 2014 _2_28 _2_34; do platforms+=(--platform "manylinux${glibc}_$(uname -m)"); done
    "$python" -m pip download --quiet --dest "$cache/wheels" --only-binary=:all: \
        --python-version $python_version "${platforms[@]}" -r <(echo "$needs")
    echo "$needs" >"$cache/wheels.txt"
}

make_root() {
    rm -rf "$root"
    cp -a "$base" "$root"
    mkdir -p "$root/check/checkout"
    cp -r "$cache/wheels" "$root/check/wheels"
    git -c safe.directory="$PWD" ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$root/check/checkout"
    "$python" -B "$root/check/checkout/systemd/make_card.py" "$root/check/card" >/dev/null
    if [[ -n $older ]]; then
        git -c safe.directory="$PWD" archive --prefix=older/ "$older" | tar -x -C "$root/check"
    fi
    cp "$cache/lgpio/lgpio.deb" "$root/var/cache/apt/archives/"
    cp tests/slow/system/inside.sh "$root/check/"
    touch "$root/check/results"
    cat >"$root/etc/systemd/system/check.service" <<UNIT
[Unit]
After=multi-user.target
[Service]
ExecStart=/bin/bash /check/inside.sh
StandardOutput=append:/check/log
UNIT
    mkdir -p "$root/etc/systemd/system/graphical.target.wants"
    ln -s ../check.service "$root/etc/systemd/system/graphical.target.wants/"
}

# nspawn's exit code says nothing of the checks, so judge by the file that they write.
boot_container() {
    echo "$1" >"$root/check/stage"
    : >"$root/check/results"
    # 133 is a reboot.
    timeout -k 20 900 systemd-nspawn -q -b -D "$root" --machine "check-$suite" --private-network \
        --register=no --keep-unit --console=pipe </dev/null >"$cache/console.log" 2>&1 || (($? == 133)) ||
        echo "not ok: boot" >>"$root/check/results"
    cat "$root/check/results"
    if grep -q '^not ok' "$root/check/results" || ! grep -qx "end of $1" "$root/check/results"; then
        tail -n 40 "$root/check/log" "$cache/console.log" >&2 || true
        die "failed on $suite; the whole log is $root/check/log"
    fi
    passed=$((passed + $(grep -c '^ok' "$root/check/results")))
}

# make_disk NAME: the root as it stands, as a disk and a boot drive's files in that folder of the cache.
make_disk() {
    local files=$cache/$1
    rm -rf "$files"
    mkdir "$files"
    ln -s "$cache"/kernel/{vmlinuz,initrd} "$files/"
    echo machine >"$root/check/stage"
    cp -a "$root/check/card" "$files/"
    cp -a "$cache/kernel/modules" "$root/usr/lib/"
    mv "$root/boot/firmware" "$files/"
    mkdir "$root/boot/firmware"
    mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$files/disk" 5G >/dev/null
    cp -a "$files/firmware" "$root/boot/"
}

# boot_machine NAME [TRIAL...]: the root's checkout, and not ours, tells boot.py what the panel should show.
boot_machine() {
    local files=$cache/$1 checkout=$root/check/checkout
    PYTHONPATH=$checkout:$checkout/firmware "$python" -B "$checkout/tests/slow/system/boot.py" "$files" "${@:2}" ||
        die "failed on $suite; the console's log and the last pictures are in $files"
    rm "$files"/{disk,boot-drive}
}

cached base "${fetched[*]}" make_base
cached lgpio "$lgpio $(cksum <tests/slow/system/workshop.sh)" make_part lgpio
if [[ $trial == boot ]]; then
    cached kernel "$(cat tests/slow/system/{workshop.sh,machine/i2c-uart.c} | cksum)" make_part kernel
fi
if [[ -n $image ]]; then
    base=$cache/image
    cached image "${fetched[*]} $(cksum <"$image")" unpack_image
fi
fetch_wheels
make_root
passed=0
if [[ $trial == install ]]; then
    for stage in first_boot second_boot third_boot fourth_boot card_{copied,installs,installed}; do boot_container "$stage"; done
    echo "$passed checks passed on $suite"
elif [[ $trial == rollback ]]; then
    boot_container rollback
    echo "$passed checks passed on $suite"
else
    boot_container for_the_machine
    make_disk machine
    boot_container without_cloud_init
    make_disk bare-machine
    flock -u 9
    boot_machine bare-machine a_system_with_no_cloud_init
    boot_machine machine
fi
rm -rf "$root"
