#!/usr/bin/env bash
# Takes Raspberry Pi OS Lite to a handheld that boots into the game. See docs/install.md.
# Each step changes only what differs, so one run serves to install, repair and upgrade.
# A copy made on Windows may have CRLF. The next line ends in a comment so that it runs even then.
if [[ ! -v BASH_EXECUTION_STRING ]] && grep -q $'\r' "$0"; then exec bash -c "$(tr -d '\r' <"$0")" "$0" "$@"; fi #
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin

HERE=$(dirname "$(readlink -f "$0")")
CHECKOUT=$(dirname "$HERE")
NAME=pocket-cricket
# NetworkManager runs dnsmasq to give out addresses on the hotspot.
PACKAGES=(python3-venv python3-lgpio python3-spidev polkitd dnsmasq-base)
DEVICE_GROUPS=(gpio i2c spi)
PROFILES=(pocket adafruit-bonnet waveshare-hat)
SLOWEST_I2C=10000
FASTEST_I2C=400000

PREFIX=/opt/$NAME
CURRENT=$PREFIX/current
ADDED_PACKAGES=$PREFIX/added-packages
COMMAND=/usr/local/bin/$NAME
DATA=/var/lib/$NAME
CONFIG=/etc/$NAME.toml
UNIT=/etc/systemd/system/$NAME.service
MODULES=/etc/modules-load.d/$NAME.conf
HOOK=/usr/lib/systemd/system-shutdown/$NAME
RULES=/etc/polkit-1/rules.d
BOOT_CONFIG=/boot/firmware/config.txt
CMDLINE=/boot/firmware/cmdline.txt
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
BEGIN="# BEGIN $NAME (the installer rewrites this block)"
END="# END $NAME"
SAVING="# Saving power"
SET_ASIDE="#$NAME: "
# A reboot empties /run, which is just when this stops being true.
REBOOT_DUE=/run/$NAME.reboot

action=install_all
profile=
country=
i2c_speed=
save_power=
work=     # scratch folder
release=  # the venv that is to run
changed=  # set when the game must restart

usage() {
    cat <<USAGE
Usage: sudo bash systemd/install.sh [--profile NAME] [--wifi-country XX] [--i2c-speed HZ] [--save-power]
       sudo bash systemd/install.sh --uninstall

Installs or upgrades Pocket Cricket from this copy, and starts it at every boot.

  --profile NAME     the board, one of: ${PROFILES[*]}
                     It is kept in $CONFIG, so give it once.
  --wifi-country XX  where the Pi is used, such as GB or IN. Sets it and turns Wi-Fi on.
                     The hotspot needs it. Give it once.
  --i2c-speed HZ     slow the I2C bus from $FASTEST_I2C, say to 100000, if doctor counts
                     errors on it. Give it once.
  --save-power       turn off HDMI, Bluetooth, audio and the LED, for a longer day on
                     a battery. Give it once; --no-save-power turns them on again.
  --uninstall        remove the game, but keep the saves and $CONFIG
  --help             show this
USAGE
}

say() { echo "$*"; }

die() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

parse_options() {
    while (($#)); do
        case $1 in
        --profile=* | --wifi-country=* | --i2c-speed=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --profile)
            [[ ${2-} != *' '* && " ${PROFILES[*]} " == *" ${2-} "* ]] ||
                die "--profile needs one of: ${PROFILES[*]}" 2
            profile=$2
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
            i2c_speed=${2-}
            if [[ ! $i2c_speed =~ ^[1-9][0-9]{0,5}$ ]] || ((i2c_speed < SLOWEST_I2C || i2c_speed > FASTEST_I2C)); then
                die "--i2c-speed needs hertz from $SLOWEST_I2C to $FASTEST_I2C, such as 100000" 2
            fi
            shift
            ;;
        --save-power) save_power=yes ;;
        --no-save-power) save_power=no ;;
        --uninstall) action=uninstall_all ;;
        -h | --help) usage && exit ;;
        *) die "unknown option ${1@Q}; try --help" 2 ;;
        esac
        shift
    done
    [[ $action == install_all || -z $profile$country$i2c_speed$save_power ]] || die "--uninstall takes no other option" 2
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
    flock -n 9 || die "another install.sh is running"
    if [[ -f $BOOT_CONFIG ]]; then
        local marks
        marks=$(tr -d '\r' <"$BOOT_CONFIG" | grep -Fx -e "$BEGIN" -e "$END" || true)
        [[ -z $marks || $marks == "$BEGIN"$'\n'"$END" ]] ||
            die "the $NAME block in $BOOT_CONFIG is damaged; delete what is left of it"
    fi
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

# Stages the config file, and learns the profile from it when none was given.
read_config() {
    local kept=
    if [[ -e $CONFIG ]]; then
        kept=$(python3 -I "$HERE/board_profile.py" "$CONFIG" 2>&1) || die "$kept"
    fi
    if [[ -n $profile ]]; then
        python3 -I "$HERE/board_profile.py" "$CONFIG" "$profile" >"$work/config" 2>"$work/error" ||
            die "$(<"$work/error")"
    fi
    profile=${profile:-$kept}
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
    apt-get update -qq || die "apt-get update failed; check the network and the date"
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "${missing[@]}" || die "apt-get could not install ${missing[*]}"
    mkdir -p "$PREFIX"
    printf '%s\n' "${missing[@]}" >>"$ADDED_PACKAGES"
}

add_user() {
    local group
    getent passwd "$NAME" >/dev/null ||
        useradd --system --user-group --no-create-home --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
    for group in "${DEVICE_GROUPS[@]}"; do
        [[ " $(id -nG "$NAME") " == *" $group "* ]] || usermod --append --groups "$group" "$NAME"
    done
}

# Differs whenever a venv built now might. The version number alone would miss most commits.
fingerprint() (
    cd "$CHECKOUT"
    {
        python3 -c 'import sys; print(sys.version_info[:2])'
        find . \( -name '.?*' -o -name __pycache__ -o -path ./build -o -path ./dist -o -path ./docs \
            -o -path ./hardware -o -path ./systemd -o -path ./tests \) -prune -o -type f -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum
)

# Imports everything and plays on mock pins, as the service's user and well away from the real saves.
works() (
    trial=$(mktemp -d "$work/trial.XXXXXX") && chown "$NAME" "$trial" && cd "$trial" &&
        runuser -u "$NAME" -- "$1/bin/python" - <"$HERE/import_everything.py" &&
        printf '%s\n' 'press 1' 'press 1' 'press 3' 'wait 1' show |
        timeout 120 runuser -u "$NAME" -- "$1/bin/$NAME" drive --data "$trial" - >/dev/null
)

# A venv cannot be moved, so each is built where it will stay and chosen by a link.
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
    # The system's Python, since apt's lgpio is built for no other.
    { /usr/bin/python3 -m venv --system-site-packages "$release" &&
        "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$CHECKOUT"; } ||
        die "the build failed, so the game is as it was; see above"
    works "$release" || die "the new build does not run, so the game is as it was; see above"
    echo "$print" >"$release/fingerprint"
    sync -f "$release"
    need_restart
}

# The game reads this file only as it starts, so a mistake would otherwise stop one that is running.
check_config() {
    local file=$CONFIG error
    if [[ -e $work/config ]]; then file=$work/config; fi
    [[ -e $file ]] || return 0
    error=$(cd / && runuser -u "$NAME" -- "$release/bin/$NAME" drive --config "$file" - </dev/null 2>&1) && return
    error=${error#"$NAME: "}
    die "${error//"$file"/$CONFIG}"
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
from pocket_cricket_device.solving import cache_standard_games
raise SystemExit(not cache_standard_games(Path('$DATA/cache')))") ||
        say "The standard games could not be solved into $DATA/cache, so the computer will think first."
}

kept_i2c_speed() { sed -n "/^$BEGIN/,/^$END/s/^dtparam=.*i2c_arm_baudrate=\([0-9]\+\).*/\1/p" "$BOOT_CONFIG" | tail -n 1; }

boot_settings() {
    echo "dtparam=i2c_arm=on,i2c_arm_baudrate=${i2c_speed:-$FASTEST_I2C}"
    if [[ $profile == waveshare-hat ]]; then echo "dtparam=spi=on"; fi
    if [[ $save_power == yes ]]; then
        # The overlay comes last, or it would be offered the dtparams first.
        printf '%s\n' "$SAVING" dtparam=audio=off dtparam=act_led_trigger=none camera_auto_detect=0 \
            display_auto_detect=0 hdmi_blanking=2 enable_tvout=0 dtoverlay=disable-bt
    fi
}

# with_block TEXT: prints config.txt with TEXT for our block. The block keeps its place, and its [all]
# outlives it where later lines would otherwise fall under some other filter.
with_block() {
    BLOCK=$1 awk -v begin="$BEGIN" -v end="$END" '
        BEGIN { block = ENVIRON["BLOCK"]; filter = "[all]" }
        { line = $0; sub(/\r$/, "", line) }
        line == begin { inside = seen = 1; if (block) print block; else owed = filter != "[all]" }
        line == end { inside = 0; next }
        inside { next }
        line ~ /^\[/ { filter = line }
        owed { print "[all]"; owed = 0 }
        { print }
        END { if (block && !seen) print block }' "$BOOT_CONFIG"
}

# No later line can unload an overlay, so saving power comments the graphics driver out where it stands.
with_graphics() {
    if [[ $1 == yes ]]; then sed "s/^$SET_ASIDE//"; else sed -E "s/^dtoverlay=vc4-f?kms-v3d/$SET_ASIDE&/"; fi
}

configure_boot() {
    local graphics=yes
    i2c_speed=${i2c_speed:-$(kept_i2c_speed)}
    if [[ -z $save_power ]] && grep -qF "$SAVING" "$BOOT_CONFIG"; then save_power=yes; fi
    if [[ $save_power == yes ]]; then graphics=no; fi
    with_block "$(printf '%s\n' "$BEGIN" '[all]' "$(boot_settings)" "$END")" | with_graphics $graphics >"$work/boot"
    update "$work/boot" "$BOOT_CONFIG" need_reboot
    echo i2c-dev >"$work/modules"
    update "$work/modules" "$MODULES" need_reboot
}

# Where raspi-config and Raspberry Pi Imager keep it.
kept_country() { grep -soP '(?<=cfg80211\.ieee80211_regdom=)[A-Z]{2}\b' "$CMDLINE" | tail -n 1 || true; }

wifi_is_on() { [[ $(LC_ALL=C nmcli radio wifi 2>/dev/null) == enabled ]]; }

# raspi-config also tells the running kernel and unblocks the radio, so no reboot is due.
configure_wifi() {
    [[ -n $country ]] || return 0
    if [[ $(kept_country) == "$country" ]] && wifi_is_on; then return; fi
    # It can exit with 0 having failed.
    if ! raspi-config nonint do_wifi_country "$country" || [[ $(kept_country) != "$country" ]]; then
        die "the game is installed, but raspi-config could not set the Wi-Fi country"
    fi
    say "Set the Wi-Fi country to $country"
}

report_wifi() {
    if [[ -z $(kept_country) ]]; then
        say "No Wi-Fi country is set, and the hotspot needs one: run this again with --wifi-country XX"
    elif ! systemctl is-active --quiet NetworkManager; then
        say "NetworkManager is not running, and the hotspot needs it."
    elif ! wifi_is_on; then
        say "Wi-Fi is off, and the hotspot needs it: sudo nmcli radio wifi on"
    fi
}

# True if the game reports ready and is still the same process a moment later.
starts() {
    local pid
    systemctl daemon-reload && systemctl restart "$NAME" || return
    pid=$(systemctl show -P MainPID "$NAME")
    sleep 3
    [[ $pid != 0 && $(systemctl show -P MainPID "$NAME") == "$pid" ]]
}

# Swaps in the venv, the unit and the config file, and swaps back if the game then fails to start.
switch_over() {
    local old state file log="see journalctl -u $NAME"
    old=$(readlink "$CURRENT" || true)
    state=$(systemctl show -P ActiveState "$NAME")
    [[ $state == active ]] || need_restart
    for file in "$UNIT" "$CONFIG"; do
        if [[ -e $file ]]; then cp "$file" "$work/${file##*/}.old"; fi
    done

    link "$release" "$CURRENT"
    link "$CURRENT/bin/$NAME" "$COMMAND"
    ship ready-devices.sh "$PREFIX/ready-devices.sh"
    ship "$NAME.service" "$UNIT" need_restart
    if [[ -e $work/config ]]; then update "$work/config" "$CONFIG" need_restart; fi
    systemctl is-enabled --quiet "$NAME" || systemctl enable --quiet "$NAME"
    if [[ -z $changed ]] || starts; then return; fi
    # With nothing sound to go back to, finish the job: a reboot may be all that it needs.
    [[ -n $old && ($state == active || $state == inactive) ]] || return 0

    link "$old" "$CURRENT"
    for file in "$UNIT" "$CONFIG"; do
        if [[ -e $work/${file##*/}.old ]]; then put "$work/${file##*/}.old" "$file"; else rm -f "$file"; fi
    done
    starts || die "the game did not start, nor does the old one now; $log"
    die "the game did not start, so the old one is back; $log"
}

report_reboot() {
    if [[ -e $REBOOT_DUE ]]; then say "Reboot to apply the boot settings: sudo reboot"; fi
}

install_all() {
    check_pi
    read_config
    install_packages
    add_user
    build_release
    check_config
    install_rules
    switch_over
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
        die "the game is installed but does not start; see journalctl -u $NAME"
    fi
}

uninstall_all() {
    local added=()
    if [[ -e $UNIT ]]; then systemctl disable --quiet --now "$NAME"; fi
    if getent passwd "$NAME" >/dev/null; then
        # Or the saves would belong to whoever is next given this user's number.
        if [[ -d $DATA ]]; then chown -hR root:root "$DATA"; fi
        userdel "$NAME" || die "cannot remove the user $NAME; end its programs and try again"
    fi
    if [[ -f $BOOT_CONFIG ]] && grep -qF "$BEGIN" "$BOOT_CONFIG"; then
        with_block "" | with_graphics yes >"$work/boot"
        update "$work/boot" "$BOOT_CONFIG" need_reboot
    fi
    # Other software may have come to need these, so let apt decide.
    if [[ -f $ADDED_PACKAGES ]]; then
        mapfile -t added <"$ADDED_PACKAGES"
        apt-mark auto "${added[@]}" >/dev/null
    fi
    rm -rf "$UNIT" "$COMMAND" "$MODULES" "$HOOK" "$RULES"/*-"$NAME"-*.rules "$PREFIX"
    systemctl daemon-reload
    systemctl reset-failed "$NAME" 2>/dev/null || true

    say "Pocket Cricket is removed."
    if [[ -d $DATA ]]; then say "The saves are kept in $DATA"; fi
    if [[ -e $CONFIG ]]; then say "The config file is kept at $CONFIG"; fi
    if ((${#added[@]})); then say "sudo apt autoremove removes these if nothing needs them: ${added[*]}"; fi
    report_reboot
}

# However the run ends, only the venv in use is left.
clean_up() {
    local venv
    rm -rf "$work"
    for venv in "$PREFIX"/venv.*; do
        [[ $venv -ef $CURRENT ]] || rm -rf "$venv"
    done
}

parse_options "$@"
check_system
work=$(mktemp -d)
chmod 711 "$work"
trap clean_up EXIT
"$action"
