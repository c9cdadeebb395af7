#!/usr/bin/env bash
# Takes Raspberry Pi OS Lite to a handheld that boots into the game. See docs/install.md.
# Each step changes only what differs, so one run serves to install, repair and upgrade.
# A copy made on Windows may have CRLF. The next line ends in a comment so that it runs even then.
if [[ ! -v BASH_EXECUTION_STRING ]] && grep -q $'\r' "$0"; then exec bash -c "$(tr -d '\r' <"$0")" "$0" "$@"; fi #
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin
unset PYTHONPATH # or it could hide the new build behind an old copy

HERE=$(dirname "$(readlink -f "$0")")
CHECKOUT=$(dirname "$HERE")
NAME=pocket-cricket
# The setup compares versions with packaging. NetworkManager runs dnsmasq to give out addresses on the hotspot.
PACKAGES=(python3-venv python3-lgpio python3-spidev python3-packaging polkitd dnsmasq-base)
DEVICE_GROUPS=(gpio i2c spi)
TRY_AGAIN=75 # the exit status for a failure that may pass, such as a download's
NOT_RUNNING=3 # the exit status when the game is installed, but does not start
PANEL_PASSED=3 # doctor's exit status when it finds faults, but none in the panel

PREFIX=/opt/$NAME
CURRENT=$PREFIX/current
PREVIOUS=$PREFIX/previous
ADDED_PACKAGES=$PREFIX/added-packages
COMMAND=/usr/local/bin/$NAME
INSTALLER=/usr/local/sbin/$NAME-install
DATA=/var/lib/$NAME
CONFIG=/etc/$NAME.toml
UNIT=/etc/systemd/system/$NAME.service
SETUP_UNIT=/etc/systemd/system/$NAME-setup.service
FIRST_SETUP=$NAME-first-setup.service # from the card's $NAME-start
MODULES=/etc/modules-load.d/$NAME.conf
HOOK=/usr/lib/systemd/system-shutdown/$NAME
RULES=/etc/polkit-1/rules.d
BOOT_CONFIG=/boot/firmware/config.txt
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
# A reboot empties /run, which is just when this stops being true.
REBOOT_DUE=/run/$NAME.reboot

action=install_all
config_options=() # for config_file.py
country=
reboot=
work=     # scratch folder
release=  # the venv that is to run
changed=  # set when the game must restart

for part in boot-settings saves wifi; do
    # shellcheck source=/dev/null
    source <(tr -d '\r' <"$HERE/$part.sh")
done

usage() {
    cat <<USAGE
Usage: sudo bash systemd/install.sh [OPTION...]

Installs or upgrades Pocket Cricket from this copy, and starts it at every boot.
Afterwards, sudo $NAME-install runs the copy that was installed.

  --profile NAME     the board, one of: pocket adafruit-bonnet waveshare-hat
  --i2c-speed HZ     slow the I2C bus from $USUAL_I2C_SPEED, say to 100000, if doctor counts errors
  --no-save-power    leave HDMI, Bluetooth, audio and the LED on. Otherwise they are turned
                     off once the panel has passed its checks; --save-power does so now.
                     These three are kept in $CONFIG, so give them once.
  --config FILE      replace $CONFIG with this file, if it is sound and sets anything
  --wifi-country XX  where the Pi is used, such as GB or IN. Sets it and turns Wi-Fi on.
                     The hotspot needs it. Give it once.
  --reboot           reboot at the end, if the boot settings have changed

  --check            install nothing; run doctor, and save power if the panel passes
  --packages         install only the packages from apt
  --uninstall        remove the game, but keep the saves and $CONFIG
  --help             show this
USAGE
}

say() { echo "$*"; }

# For what the owner must know even when all goes well. The report on the boot drive repeats these.
note() { say "Note: $*"; }

die() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

# check_option KEY VALUE: asks this copy of the game, which needs no packages to answer.
check_option() {
    local cause
    cause=$(cd "$CHECKOUT" && PYTHONPATH=firmware python3 -B -m pocket_cricket_device.setup.check_option "$@" 2>&1) ||
        die "$cause" 2
}

parse_options() {
    while (($#)); do
        case $1 in
        --profile=* | --wifi-country=* | --i2c-speed=* | --config=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --profile)
            check_option profile "${2-}"
            config_options+=(--line "profile = \"$2\"")
            shift
            ;;
        --wifi-country)
            country=${2-}
            country=${country^^}
            if [[ $country != [A-Z][A-Z] ]] || ! grep -q "^${country}[[:space:]]" "$COUNTRIES"; then
                die "--wifi-country needs a two-letter code from $COUNTRIES, such as GB or IN" 2
            fi
            shift
            ;;
        --i2c-speed)
            check_option i2c_speed "${2-}"
            config_options+=(--line "i2c_speed = $2")
            shift
            ;;
        --config)
            [[ -f ${2-} ]] || die "--config needs a file" 2
            config_options+=(--config "$(readlink -f -- "$2")")
            shift
            ;;
        --save-power) config_options+=(--line "save_power = true") ;;
        --no-save-power) config_options+=(--line "save_power = false") ;;
        --reboot) reboot=yes ;;
        --check) action=check_build ;;
        --packages) action=prepare ;;
        --uninstall) action=uninstall_all ;;
        -h | --help) usage && exit ;;
        *) die "unknown option ${1@Q}; try --help" 2 ;;
        esac
        shift
    done
    [[ $action == install_all || -z $country${config_options[*]} ]] ||
        die "--check, --packages or --uninstall takes no option but --reboot" 2
}

# Files. Each is renamed into place, so that a power cut leaves the old one or the new.

# put SOURCE TARGET: an existing target keeps its owner and mode.
put() {
    mkdir -p "$(dirname "$2")"
    cat "$1" >"$2.new" || { rm -f "$2.new" && die "cannot write $2"; }
    if [[ -e $2 ]]; then
        chown --reference="$2" "$2.new"
        chmod --reference="$2" "$2.new"
    fi
    sync "$2.new"
    mv -f "$2.new" "$2"
    sync "$(dirname "$2")"
}

# update SOURCE TARGET [COMMAND...]: if they differ, put the file and run the command.
update() {
    cmp -s "$1" "$2" && return
    put "$1" "$2"
    say "Wrote $2"
    "${@:3}"
}

# ship FILE TARGET [COMMAND...]: update, from a file beside this one, less any CRs.
ship() {
    tr -d '\r' <"$HERE/$1" >"$work/shipped"
    update "$work/shipped" "${@:2}"
}

link() {
    [[ $(readlink "$2") == "$1" ]] && return
    ln -sfn "$1" "$2.new"
    mv -fT "$2.new" "$2"
}

need_restart() { changed=yes; }
need_reboot() { touch "$REBOOT_DUE"; }

# Checks, all made before anything changes.

check_system() {
    ((EUID == 0)) || die "run this as root, with sudo"
    [[ -d /run/systemd/system ]] || die "systemd is not running; run this on the booted Pi"
    [[ $(findmnt -no FSTYPE /) != overlay ]] ||
        die "the read-only overlay would lose this at the next boot; turn it off in raspi-config"
    exec 9>"/run/$NAME.lock"
    flock -n 9 || die "another install.sh is running" $TRY_AGAIN
    check_boot_block
}

check_pi() {
    local group wanted="this needs Raspberry Pi OS, Bookworm or later"
    # Not uname: the 32-bit system may run on a 64-bit kernel.
    [[ $(getconf LONG_BIT) == 64 ]] || die "this system is 32-bit; flash Raspberry Pi OS Lite (64-bit)"
    [[ -f $BOOT_CONFIG ]] || die "no $BOOT_CONFIG; $wanted"
    for group in "${DEVICE_GROUPS[@]}"; do
        getent group "$group" >/dev/null || die "no group $group; $wanted"
    done
    [[ -z $country ]] || command -v raspi-config >/dev/null || die "no raspi-config to set the country; $wanted"
    [[ -f $CHECKOUT/pyproject.toml ]] || die "no project in $CHECKOUT; run this from a whole copy"
}

# Steps.

installed() { [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

install_packages() {
    local package missing=()
    for package in "${PACKAGES[@]}"; do
        installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    mkdir -p "$PREFIX"
    printf '%s\n' "${missing[@]}" >>"$ADDED_PACKAGES"
    export DEBIAN_FRONTEND=noninteractive
    # A power cut may have left dpkg's work half done, or apt's downloads cut short.
    dpkg --configure --pending || true
    apt-get update -qq --error-on=any || die "apt-get update failed; check the network and the date" $TRY_AGAIN
    if ! apt-get install -qq --fix-broken --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}"; then
        apt-get clean && find /var/lib/apt/lists -type f ! -name lock -delete
        die "apt-get could not install ${missing[*]}" $TRY_AGAIN
    fi
}

add_user() {
    local group
    getent passwd "$NAME" >/dev/null ||
        useradd --system --user-group --no-create-home --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
    for group in "${DEVICE_GROUPS[@]}"; do
        [[ " $(id -nG "$NAME") " == *" $group "* ]] || usermod --append --groups "$group" "$NAME"
    done
}

# Lists the files here that a Pi needs, with a null after each.
sources() {
    find . \( -name '.?*' -o -name __pycache__ -o -path ./build -o -path ./dist -o -path ./docs \
        -o -path ./hardware -o -path ./tests \) -prune -o -type f -print0 | LC_ALL=C sort -z
}

# Differs whenever a release built now might. The version number alone would miss most commits.
fingerprint() (
    cd "$CHECKOUT"
    {
        python3 -c 'import sys; print(sys.version_info[:2])'
        sources | xargs -0 sha256sum
    } | sha256sum
)

# Imports everything and plays on mock pins, as the service's user and well away from the real saves.
works() (
    trial=$(mktemp -d "$work/trial.XXXXXX") && chown "$NAME" "$trial" && cd "$trial" &&
        runuser -u "$NAME" -- "$1/bin/python" - <"$HERE/import_everything.py" &&
        printf '%s\n' 'press 1' 'press 1' 'press 3' 'wait 1' show |
        timeout 120 runuser -u "$NAME" -- "$1/bin/$NAME" drive --data "$trial" - >/dev/null
)

# A release is a venv and a copy of its source. It cannot be moved, so a link chooses the one in use.
build_release() {
    local print
    print=$(fingerprint)
    if [[ $(cat "$CURRENT/fingerprint" 2>/dev/null) == "$print" ]] && works "$CURRENT" 2>/dev/null; then
        release=$(readlink "$CURRENT")
        return
    fi
    say "Building the game from $CHECKOUT"
    mkdir -p "$PREFIX"
    release=$(mktemp -d "$PREFIX/venv.XXXXXX")
    chmod 755 "$release"
    mkdir "$release/source"
    (cd "$CHECKOUT" && sources | xargs -0 cp --parents --no-preserve=mode -t "$release/source")
    # The system's Python, since apt's lgpio is built for no other.
    /usr/bin/python3 -m venv --system-site-packages "$release" ||
        die "the build failed, so the game is as it was; see above"
    # Only wheels, since compiling a library would take hours in 512 MB.
    "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --only-binary=:all: \
        "$release/source" ||
        die "the build failed, so the game is as it was; see above, and check the network and the date" $TRY_AGAIN
    works "$release" || die "the new build does not run, so the game is as it was; see above"
    echo "$print" >"$release/fingerprint"
    sync -f "$release"
    need_restart
}

# The game reads the config file only as it starts, so a mistake would otherwise stop one that is running.
stage_config() {
    "$release/bin/python" -I -m pocket_cricket_device.setup.config_file "$work/config" "${config_options[@]}" \
        >"$work/asked" 2>"$work/error" || die "$(<"$work/error")"
    # An empty one leaves that boot setting as it is.
    IFS=, read -r spi i2c_speed save_power <"$work/asked"
}

install_rules() {
    local rule
    for rule in "$HERE"/*-"$NAME"-*.rules; do
        ship "${rule##*/}" "$RULES/${rule##*/}"
    done
}

install_hook() {
    ship switch-off.sh "$HOOK"
    [[ -x $HOOK ]] || chmod 755 "$HOOK"
}

# After the first start, when systemd has made the data folder and given it to the game.
solve_games() {
    (cd / && runuser -u "$NAME" -- "$CURRENT/bin/python" -c "from pathlib import Path
from pocket_cricket_device.runtime.solving import cache_standard_games
raise SystemExit(not cache_standard_games(Path('$DATA/cache')))") ||
        note "The standard games could not be solved into $DATA/cache, so the computer will think first."
}

# True if the game reports ready and is still the same process a moment later.
starts() {
    local pid
    systemctl daemon-reload && systemctl restart "$NAME" || return
    pid=$(systemctl show -P MainPID "$NAME")
    sleep 3
    [[ $pid != 0 && $(systemctl show -P MainPID "$NAME") == "$pid" ]]
}

# Keeps what to go back to, unless that was failing too. It is on the disk, so that it outlasts a power cut.
keep_previous() {
    local file
    [[ -e $CURRENT && $(systemctl show -P ActiveState "$NAME") =~ ^(active|inactive)$ ]] || return 0
    rm -rf "$PREVIOUS.new"
    mkdir "$PREVIOUS.new"
    cp -P "$CURRENT" "$PREVIOUS.new/release"
    for file in "$UNIT" "$CONFIG"; do
        if [[ -e $file ]]; then cp "$file" "$PREVIOUS.new/"; fi
    done
    record_formats "$PREVIOUS.new"
    sync -f "$PREVIOUS.new"
    mv "$PREVIOUS.new" "$PREVIOUS"
}

# The saves go first, so that no cut leaves the old release with saves that it cannot open.
go_back() {
    local file
    systemctl stop "$NAME"
    restore_saves
    link "$(readlink "$PREVIOUS/release")" "$CURRENT"
    for file in "$UNIT" "$CONFIG"; do
        if [[ -e $PREVIOUS/${file##*/} ]]; then put "$PREVIOUS/${file##*/}" "$file"; else rm -f "$file"; fi
    done
}

forget_previous() { if [[ -e $PREVIOUS ]]; then mv -T "$PREVIOUS" "$PREVIOUS.new" && rm -r "$PREVIOUS.new"; fi; }

# Swaps in the release, the units and the config file, and swaps back if the game then fails to start.
switch_over() {
    local file log="see journalctl -u $NAME"
    systemctl is-active --quiet "$NAME" || need_restart
    # If there is one already, the last run was cut before the game had shown that it starts.
    if [[ -e $PREVIOUS ]]; then need_restart; else keep_previous; fi

    link "$release" "$CURRENT"
    link "$CURRENT/bin/$NAME" "$COMMAND"
    printf '%s\n' '#!/bin/sh' "exec bash $CURRENT/source/systemd/install.sh \"\$@\"" >"$work/installer"
    update "$work/installer" "$INSTALLER"
    [[ -x $INSTALLER ]] || chmod 755 "$INSTALLER"
    ship "$NAME-setup.service" "$SETUP_UNIT"
    ship ready-devices.sh "$PREFIX/ready-devices.sh"
    ship "$NAME.service" "$UNIT" need_restart
    if [[ -e $work/config ]]; then update "$work/config" "$CONFIG" need_restart; fi
    # The setup first: once the game has run, the card's starters leave it to finish an install that is cut.
    for file in "$NAME-setup" "$NAME"; do
        systemctl is-enabled --quiet "$file" || systemctl enable --quiet "$file"
    done
    # With nothing sound to go back to, finish the job: a reboot may be all that it needs.
    if [[ -z $changed ]] || starts || [[ ! -e $PREVIOUS ]]; then
        forget_previous
        return
    fi
    go_back
    forget_previous
    starts || die "the game did not start, nor does the old one now; $log"
    die "the game did not start, so the old one is back; $log"
}

report_reboot() {
    if [[ -e $REBOOT_DUE ]]; then say "Reboot to apply the boot settings."; fi
}

prepare() {
    check_pi
    keep_spare_wifi
    install_packages
}

install_all() {
    prepare
    add_user
    build_release
    stage_config
    install_rules
    switch_over
    sed '1d; s/^/Note: /' "$work/asked"
    install_hook
    configure_boot
    solve_games
    configure_wifi
    sync
    if systemctl is-active --quiet "$NAME"; then
        say "Pocket Cricket is installed and running."
        report_wifi
        report_reboot
    else
        report_reboot
        die "the game is installed but does not start; see journalctl -u $NAME" $NOT_RUNNING
    fi
}

# Prints doctor's findings, and fails unless the panel's pass. doctor needs the pins, so the game gives way.
check_build() {
    local status=0
    [[ -e $UNIT ]] || die "the game is not installed"
    release=$CURRENT
    stage_config
    systemctl stop "$NAME"
    (cd "$work" && timeout 120 "$COMMAND" doctor --wait 0) >"$work/findings" 2>&1 || status=$?
    # The game draws over the test pattern at once. It starts first, so that nothing can leave it stopped.
    systemctl start "$NAME" || journalctl --quiet --boot --output cat --lines 5 --identifier "$NAME"
    sed '/^look  panel/,+1d' "$work/findings"
    systemctl is-active --quiet "$NAME" || die "the game does not start"
    ((status == 0 || status == PANEL_PASSED)) || die "the panel has not passed"
    save_power=${save_power:-yes}
    configure_boot >/dev/null
    if [[ $save_power == yes ]]; then say "Power saving is on."; else say "Power saving is off."; fi
    if [[ -e $REBOOT_DUE ]]; then say "That takes effect at the next start."; fi
}

uninstall_all() {
    local added=()
    if [[ -e $SETUP_UNIT ]]; then systemctl disable --quiet --now "$NAME-setup"; fi
    if [[ -e $UNIT ]]; then systemctl disable --quiet --now "$NAME"; fi
    rm -f /etc/systemd/system/{,multi-user.target.wants/}"$FIRST_SETUP"
    if getent passwd "$NAME" >/dev/null; then
        # Or the saves would belong to whoever is next given this user's number.
        if [[ -d $DATA ]]; then chown -hR root:root "$DATA"; fi
        userdel "$NAME" || die "cannot remove the user $NAME; end its programs and try again"
    fi
    unconfigure_boot
    # Other software may have come to need these, so let apt decide.
    if [[ -f $ADDED_PACKAGES ]]; then
        mapfile -t added < <(sort -u "$ADDED_PACKAGES")
        apt-mark auto "${added[@]}" >/dev/null || true
    fi
    rm -rf "$UNIT" "$SETUP_UNIT" "$COMMAND" "$INSTALLER" "$MODULES" "$HOOK" "$RULES"/*-"$NAME"-*.rules "$PREFIX"
    systemctl daemon-reload
    systemctl reset-failed "$NAME" 2>/dev/null || true

    say "Pocket Cricket is removed."
    if [[ -d $DATA ]]; then say "The saves are kept in $DATA"; fi
    if [[ -e $CONFIG ]]; then say "The config file is kept at $CONFIG"; fi
    if ((${#added[@]})); then say "sudo apt autoremove removes these if nothing needs them: ${added[*]}"; fi
    report_reboot
}

# However the run ends, only the release in use is left, and any that it may have to go back to.
clean_up() {
    local venv
    rm -rf "$work"
    for venv in "$PREFIX"/venv.*; do
        [[ $venv -ef $CURRENT || $venv -ef $PREVIOUS/release ]] || rm -rf "$venv"
    done
}

parse_options "$@"
check_system
work=$(mktemp -d)
chmod 711 "$work"
trap clean_up EXIT
"$action"
if [[ -n $reboot && -e $REBOOT_DUE ]]; then systemctl reboot; fi
