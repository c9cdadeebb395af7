# shellcheck shell=bash disable=SC2086,SC2154  # the variables are inside.sh's
# Part of inside.sh: the hotspot and the Wi-Fi country.

# hotspot PYTHON: a command that runs it with the installed module at hand.
hotspot() { echo "/opt/$NAME/current/bin/python -c 'from pocket_cricket_device.runtime.hotspot import *; $1'"; }
RAISE=$(hotspot 'raise_hotspot("Pavilion", "silly mid-on")')
ADD=$(hotspot 'from pocket_cricket_device.runtime.hotspot import _nmcli, _settings
_nmcli("connection", "add", "save", "no", *_settings("Pavilion", "silly mid-on"))')

has_profile() { nmcli connection show id "$1" >/dev/null 2>&1; }
allowed() { as "$1" nmcli --terse general permissions | sed -n 's/.*NetworkManager\.\(.*\):yes/\1/p' | sort | xargs; }

# cannot_raise USER CAUSE
cannot_raise() {
    not as "$1" bash -c "$RAISE" >$OUT 2>&1
    cat $OUT
    said "^OSError: $2"
}

the_hotspot_says_when_NetworkManager_is_missing_or_stopped() {
    cannot_raise $NAME 'NetworkManager is missing'
    apt-get install -qq --no-install-recommends network-manager
    systemctl stop NetworkManager
    cannot_raise $NAME 'NetworkManager is stopped'
    systemctl start NetworkManager
}

the_wifi_country_is_set_once_and_turns_wifi_on() {
    nmcli radio wifi off
    installer --wifi-country gb
    not said hotspot
    grep -w cfg80211.ieee80211_regdom=GB $CMDLINE
    a_second_run_changes_nothing --wifi-country GB
    nmcli radio wifi off
    a_second_run_changes_nothing
    said 'Wi-Fi is off'
    installer --wifi-country GB
    same "$(nmcli radio wifi)" enabled
    mkdir /check/idle
    ln -s /bin/true /check/idle/raspi-config
    PATH=/check/idle:$PATH not installer --wifi-country IN
    said 'could not set'
}

# With no radio here, finding no device is as far as it can get.
NetworkManager_takes_the_hotspot_from_the_game_and_no_other_user() {
    not sandboxed "$RAISE"
    within 5 logged 'No suitable device found'
    within 5 logged 'OSError: there is no Wi-Fi device'
    not has_profile $HOTSPOT
    cannot_raise pi 'not allowed'
    same "$(allowed $NAME)" 'network-control settings.modify.own wifi.share.protected'
    same "$(allowed pi)" ''
}

the_game_cannot_read_or_alter_the_owners_network() {
    local secret=(nmcli --show-secrets --get-values 802-11-wireless-security.psk connection show home)
    nmcli connection add type wifi con-name home ssid home wifi-sec.key-mgmt wpa-psk wifi-sec.psk long-stop
    same "$("${secret[@]}")" long-stop
    same "$(as $NAME "${secret[@]}")" ''
    not as $NAME nmcli connection modify home wifi.ssid away
    not as $NAME nmcli connection delete home
}

a_leftover_hotspot_goes_when_the_game_stops_or_is_killed() {
    local pid
    sandboxed "$ADD"
    same "$(nmcli --get-values connection.autoconnect connection show $HOTSPOT)" no
    same "$(grep -rl $HOTSPOT /etc/NetworkManager /run/NetworkManager/system-connections | cut -d/ -f2)" run
    it_stops_cleanly_within_a_second
    not has_profile $HOTSPOT
    sandboxed "$ADD"
    pid=$(property MainPID)
    kill -KILL "$pid"
    within 20 replaced "$pid"
    not has_profile $HOTSPOT
    has_profile home
    systemctl restart $NAME
    not logged 'unknown connection'
}
