#!/usr/bin/env bash
# Checks the installer and the units in a Debian root of its own.
#
#   sudo tests/slow/system/run.sh install [bookworm|trixie]    under systemd-nspawn, with mock pins
#   sudo tests/slow/system/run.sh rollback [SUITE [COMMIT]]    only its checks of the saves; from COMMIT, if given
#   sudo tests/slow/system/run.sh boot [bookworm|trixie]       under QEMU, with a kernel and devices
#
# Needs apt's and pip's indexes to fill build/system/SUITE, which is a cache. The root boots with no way
# out. DEBIAN_MIRROR overrides debootstrap's mirror. PYTHON names a Python that has pip and, for boot, the game.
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
fetched=(python3-venv python3-spidev polkitd dnsmasq-base network-manager caddy)
fetched+=(cloud-init netplan.io dosfstools e2fsprogs kmod udev unzip)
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

# The same root, as a disk. Its checkout, and not ours, tells boot.py what the panel should show.
boot_machine() {
    local files=$cache/machine checkout=$root/check/checkout
    rm -rf "$files"
    mkdir "$files"
    cp -a "$cache/kernel/modules" "$root/usr/lib/"
    ln -s "$cache"/kernel/{vmlinuz,initrd} "$files/"
    echo machine >"$root/check/stage"
    mv "$root/boot/firmware" "$files/"
    mkdir "$root/boot/firmware"
    mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$files/disk" 3G >/dev/null
    PYTHONPATH=$checkout:$checkout/firmware "$python" -B "$checkout/tests/slow/system/boot.py" "$files" ||
        die "failed on $suite; the console's log and the last pictures are in $files"
    rm "$files"/{disk,boot-drive}
}

cached base "${fetched[*]}" make_base
cached lgpio "$lgpio $(cksum <tests/slow/system/workshop.sh)" make_part lgpio
if [[ $trial == boot ]]; then
    cached kernel "$(cat tests/slow/system/{workshop.sh,machine/i2c-uart.c} | cksum)" make_part kernel
fi
fetch_wheels
make_root
passed=0
if [[ $trial == install ]]; then
    for stage in first_boot second_boot third_boot fourth_boot; do boot_container $stage; done
    echo "$passed checks passed on $suite"
elif [[ $trial == rollback ]]; then
    boot_container rollback
    echo "$passed checks passed on $suite"
else
    boot_container for_the_machine
    flock -u 9
    boot_machine
fi
rm -rf "$root"
