# shellcheck shell=bash disable=SC2154  # the variables are install.sh's
# Part of install.sh: the Wi-Fi's country, and a copy of the owner's network that a power cut cannot erase.

CMDLINE=/boot/firmware/cmdline.txt
IMAGER_NETWORK=/boot/firmware/network-config
SPARE_WIFI=/etc/NetworkManager/system-connections/$NAME-spare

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
        note "No Wi-Fi country is set, and the hotspot needs one: sudo $NAME-install --wifi-country XX"
    elif ! systemctl is-active --quiet NetworkManager; then
        note "NetworkManager is not running, and the hotspot needs it."
    elif ! wifi_is_on; then
        note "Wi-Fi is off, and the hotspot needs it: sudo nmcli radio wifi on"
    fi
}

# Imager's Wi-Fi reaches NetworkManager as netplan files, which Trixie rewrites at each boot, and a cut
# can leave them empty. A profile in NetworkManager's own format is never rewritten. Ours is the last choice.
keep_spare_wifi() (
    local root=$work/netplan file=$IMAGER_NETWORK profile count=0
    if [[ $file.txt -nt $file ]]; then file=$file.txt; fi # as Notepad may save it
    [[ -f $file ]] || return 0
    if ! command -v netplan >/dev/null; then
        note "$file: not used, since this system has no netplan to read it"
        return
    fi
    umask 077
    shopt -s nullglob
    mkdir -p "$root/etc/netplan"
    echo 'network: {renderer: NetworkManager}' >"$root/etc/netplan/0.yaml"
    # shellcheck disable=SC1112  # TextEdit curls quotes, and YAML would take them for part of the password
    sed 's/“\|”/"/g' "$file" >"$root/etc/netplan/imager.yaml"
    # Only the first line, since the next would show the line at fault, which may have the password.
    if ! netplan generate --root-dir "$root" 2>"$work/error"; then
        note "$file: NOT USED. The Wi-Fi is as it was: $(sed "s|.*imager.yaml|$file|; q" "$work/error")"
        return
    fi
    for profile in "$root"/run/NetworkManager/system-connections/*; do
        grep -qx type=wifi "$profile" || continue
        count=$((count + 1))
        sed "/^uuid=/d; s/^id=.*/id=${SPARE_WIFI##*/}-$count\nautoconnect-priority=-1/" "$profile" >"$work/spare"
        update "$work/spare" "$SPARE_WIFI-$count.nmconnection" load_profiles
    done
    for profile in "$SPARE_WIFI"-*.nmconnection; do
        if ((count && ${profile//[^0-9]/} > count)); then rm "$profile" && load_profiles; fi
    done
)

load_profiles() { nmcli connection reload 2>/dev/null || true; }
