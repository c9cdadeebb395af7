#!/usr/bin/env bash
# The checks. run.sh beside this file runs them in its own root, one stage a boot.
# shellcheck disable=SC2317,SC2329  # each check is called by name
set -uo pipefail
if [[ ! -f /check/stage || ! $(systemd-detect-virt) =~ ^(systemd-nspawn|qemu)$ ]]; then
    echo "$0: run tests/system/run.sh instead" >&2
    exit 1
fi
export HOME=/root PIP_NO_INDEX=1 PIP_FIND_LINKS=/check/wheels

NAME=pocket-cricket
CHECKOUT=/home/pi/$NAME
CLI=$CHECKOUT/firmware/pocket_cricket_device/cli.py
BOOT=/boot/firmware/config.txt
CMDLINE=/boot/firmware/cmdline.txt
CONFIG=/etc/$NAME.toml
DATA=/var/lib/$NAME
DROP_IN=/etc/systemd/system/$NAME.service.d
HOOK=/usr/lib/systemd/system-shutdown/$NAME
OUT=/check/out
HOTSPOT=$NAME-hotspot
SERVER=$NAME-server
LOCAL=http://127.0.0.1:8066
SITE=cricket.example.org

# The one that property and its kin ask about.
unit=$NAME

# Builtins only, since a shutdown kills child processes.
result() { echo "$*" >>/check/results && echo "$*"; }

# Not under `if` or `||`, either of which would switch off -e inside it.
strictly() (
    set -eE
    trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
    "$@"
)

check() {
    local status
    strictly "$@"
    status=$?
    ((status == 0)) && result "ok: ${*//_/ }" && return
    journalctl -n 15 --no-pager -u $unit
    result "not ok: ${*//_/ }"
    systemctl poweroff
    exit 1
}

# -e ignores a bare `!`.
not() { ! "$@"; }
same() { diff <(echo "$1") <(echo "$2"); }
as() { runuser -u "$1" -- "${@:2}"; }
installer() { bash "$CHECKOUT/systemd/install.sh" "$@" 2>&1 | tee $OUT; }
said() { grep -q -- "$1" $OUT; }
property() { systemctl show -P "$1" $unit; }
running() { [[ $(property SubState) == running ]]; }
replaced() { [[ $(property MainPID) != "$1" ]] && running; }
logged() { [[ $(journalctl -b -u $unit) == *"$1"* ]]; }
venvs() { echo /opt/$NAME/venv.*; }

within() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || return
        sleep 0.2
    done
}

# Inodes and change times too, so that rewriting a file as it was still shows.
snapshot() { find "$@" -type d -printf '%p\n' -o -printf '%p %i %C@ %u %l\n' | sort; }
system() { snapshot /etc /opt /boot /usr/local /var/lib/dpkg/status && property MainPID; }

# refused WORDS COMMAND...: fails with one line that has the words, and changes nothing.
refused() {
    local before
    before=$(system)
    not "${@:2}" >$OUT 2>&1
    cat $OUT
    said "$1"
    same "$(wc -l <$OUT)" 1
    same "$before" "$(system)"
}

drive() { printf '%s\n' "$@" | as $NAME $NAME drive --data "$DATA" -; }

# Stops the game meanwhile, since a data folder is for one program at a time.
match_after() {
    systemctl stop $NAME &&
        drive "$@" show | python3 -c 'import json, sys; print(json.load(sys.stdin)["match"] or "")' &&
        systemctl start $NAME
}

# Runs a command with the service's own user and sandbox.
sandboxed() {
    echo "$1" >/check/sandboxed
    systemctl reload $NAME
}

# What Raspberry Pi OS has and Debian lacks.
stand_ins() {
    local name deb
    for name in gpio i2c spi; do groupadd --system $name; done
    useradd --create-home pi
    cp -r /check/checkout $CHECKOUT
    chown -R pi: $CHECKOUT
    chmod 700 /home/pi
    mkdir -p /boot/firmware $DROP_IN /check/apt
    # It ends under a filter, and with no newline.
    printf 'dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n#dtparam=i2c_arm=on\n[cm5]\ndtoverlay=dwc2' | tee /check/config.txt >$BOOT
    echo 'console=tty1 rootwait' >$CMDLINE
    install /dev/stdin /usr/bin/raspi-config <<STAND_IN
#!/bin/sh
[ "\$1 \$2" = 'nonint do_wifi_country' ] || exit 1
echo "console=tty1 rootwait cfg80211.ieee80211_regdom=\$3" >$CMDLINE
nmcli radio wifi on
STAND_IN
    printf '%s\n' '[Service]' 'ExecReload=/bin/bash -e /check/sandboxed' >$DROP_IN/check.conf
    printf '%s\n' '[Service]' 'Environment=GPIOZERO_PIN_FACTORY=mock GPIOZERO_MOCK_PIN_CLASS=mockpwmpin' \
        >$DROP_IN/mock-pins.conf

    cd /check/apt
    mv /var/cache/apt/archives/*.deb .
    for deb in *.deb; do
        dpkg-deb --field "$deb"
        printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' "$deb" "$(stat -c %s "$deb")" "$(sha256sum "$deb")"
    done >Packages
    rm -f /etc/apt/sources.list.d/*
    echo 'deb [trusted=yes] file:/check/apt ./' >/etc/apt/sources.list
}

help_and_bad_options() {
    as pi $CHECKOUT/systemd/install.sh --help >$OUT
    said --uninstall
    refused 'as root' as pi $CHECKOUT/systemd/install.sh
    refused "unknown option '--wat'" installer --wat
    refused 'one of: pocket' installer --profile
    refused 'one of: pocket' installer --profile=pock
    refused 'takes no' installer --uninstall --profile pocket
    refused 'takes no' installer --uninstall --wifi-country GB
    refused two-letter installer --wifi-country
    refused two-letter installer --wifi-country=UK
    refused two-letter installer --wifi-country G.
    refused 'takes no' installer --uninstall --i2c-speed 100000
    for speed in '' 100 400001 100k 0100000 18446744073709651616; do
        refused 'needs hertz' installer --i2c-speed=$speed
    done
}

unfit_systems_are_refused() {
    rm $BOOT
    refused "no $BOOT" installer
    echo "# END $NAME" >$BOOT
    refused damaged installer
    cp /check/config.txt $BOOT
    echo 'profile = ' >$CONFIG
    refused 'not valid TOML' installer
    rm $CONFIG
    groupdel spi
    refused 'no group spi' installer
    groupadd --system spi
    mv /usr/bin/raspi-config /check/
    refused 'no raspi-config' installer --wifi-country GB
    mv /check/raspi-config /usr/bin/
    refused 'another install.sh' flock /run/$NAME.lock $CHECKOUT/systemd/install.sh
    mkdir /check/overlay
    printf '#!/bin/sh\necho overlay\n' | install /dev/stdin /check/overlay/findmnt
    PATH=/check/overlay:$PATH refused 'read-only overlay' installer
    printf '#!/bin/sh\necho 32\n' | install -D /dev/stdin /check/armhf/getconf
    PATH=/check/armhf:$PATH refused 32-bit installer
}

install_starts_the_game() {
    local before start=$SECONDS
    before=$(snapshot $CHECKOUT)
    (umask 077 && installer)
    result "  installed in $((SECONDS - start)) s"
    said 'Installing python3-venv python3-lgpio python3-spidev polkitd dnsmasq-base'
    said 'No Wi-Fi country is set'
    said Reboot
    running
    same "$(stat -c %U "/proc/$(property MainPID)")" $NAME
    same "$(id -nG $NAME | xargs -n1 | sort | xargs)" "gpio i2c $NAME spi"
    as pi $NAME --version
    grep -x i2c-dev /etc/modules-load.d/$NAME.conf
    same "$(grep -v '^#' $BOOT | tail -n 3)" $'dtoverlay=dwc2\n[all]\ndtparam=i2c_arm=on,i2c_arm_baudrate=400000'
    same "$before" "$(snapshot $CHECKOUT)"
}

# The game would add a file to the cache if it asked for anything but what the installer solved.
the_standard_games_are_solved_already() {
    local before game
    same "$(stat -c %U $DATA/cache/{dice,hand}-*.odds | xargs)" "$NAME $NAME"
    for game in 1 2; do
        rm -rf /tmp/new
        as $NAME mkdir /tmp/new
        as $NAME cp -r $DATA/cache /tmp/new/
        before=$(snapshot /tmp/new/cache)
        DATA=/tmp/new drive "press $game" 'wait 1' 'press 2' 'wait 1' 'press 3' 'wait 9'
        same "$before" "$(snapshot /tmp/new/cache)"
        rm -r /tmp/new
        as $NAME mkdir /tmp/new
        DATA=/tmp/new drive "press $game" 'wait 1' 'press 2' 'wait 1' 'press 3' 'wait 9'
        compgen -G '/tmp/new/cache/*.odds'
    done
}

a_second_run_changes_nothing() {
    local before
    before=$(system)
    installer "$@"
    same "$before" "$(system)"
}

the_unit_verifies_and_scores_3_or_better() {
    same "$(systemd-analyze verify --recursive-errors=no $unit.service 2>&1 || echo failed)" ""
    systemd-analyze security --threshold=30 $unit.service >$OUT
    result "  $(grep -o 'exposure level.*: [0-9.]*' $OUT)"
}

the_game_waits_for_no_network() {
    systemctl list-dependencies --after --all --plain $NAME >$OUT
    said systemd-remount-fs
    not said 'network.*\.target\|sysinit\|cloud-init\|local-fs\.target'
}

the_sandbox_allows_what_the_game_needs_and_no_more() {
    install -d -m 777 /srv/open
    sandboxed "grep -q . /proc/cpuinfo; mkfifo fifo; touch {$DATA,/tmp}/probe; rm fifo $DATA/probe"
    not test -e /tmp/probe
    sandboxed "python3 -c 'from socket import *
create_server((\"127.0.0.1\", 0)); socket(AF_INET6, SOCK_DGRAM); socket(AF_NETLINK, SOCK_RAW)'"
    as $NAME touch /srv/open/outside
    not sandboxed 'touch /srv/open/inside'
    as $NAME ls /home
    not sandboxed 'ls /home'
}

# Seven, as systemd's default is to give up after five.
it_restarts_after_each_of_7_quick_kills() {
    local pid
    printf '[Service]\nRestartSec=0\n' >$DROP_IN/quick.conf
    systemctl daemon-reload
    for _ in {1..7}; do
        pid=$(property MainPID)
        kill -KILL "$pid"
        within 20 replaced "$pid"
    done
    rm $DROP_IN/quick.conf
    systemctl daemon-reload
}

it_stops_cleanly_within_a_second() {
    local start=${EPOCHREALTIME/./} took
    systemctl stop $unit
    took=$(((${EPOCHREALTIME/./} - start) / 1000))
    result "  stopped in $took ms"
    ((took < 1000))
    same "$(property Result) $(property ExecMainStatus)" 'success 0'
    systemctl start $unit
}

the_watchdog_spares_a_live_game_and_restarts_a_stopped_one() {
    local pid start
    pid=$(property MainPID)
    sleep 35
    same "$(property MainPID)" "$pid"
    kill -STOP "$pid"
    start=$SECONDS
    within 50 replaced "$pid"
    result "  running again after $((SECONDS - start)) s"
    logged 'Watchdog timeout'
}

can() { as "$1" busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager "Can$2"; }

only_the_game_may_power_off_and_it_may_not_reboot() {
    same "$(can $NAME PowerOff)" 's "yes"'
    same "$(can $NAME Reboot)" 's "challenge"'
    same "$(can pi PowerOff)" 's "challenge"'
    not as pi systemctl poweroff --no-ask-password
    not sandboxed 'systemctl reboot --no-ask-password'
}

# Ends the stage. Only a real shutdown sends the SIGTERM that passes it.
the_game_powers_off() {
    local what="the game powers off $1"
    trap 'result "ok: $what"; result "end of $stage"; exit' TERM
    sandboxed 'systemctl poweroff --no-ask-password'
    sleep 30
    trap - TERM
    result "not ok: $what"
    systemctl poweroff
}

it_started_at_the_first_try() {
    within 60 running
    same "$(property NRestarts)" 0
}

it_stopped_cleanly_at_shutdown() {
    sed "/Stopping $NAME/q" <(journalctl -b -1 -u $NAME --reverse) | tee $OUT
    said 'Deactivated successfully'
    said "Stopped $NAME"
    not grep -i 'fail\|timed out\|killing\|traceback' $OUT
}

the_reboot_is_no_longer_asked_for() {
    installer
    not said Reboot
}

profiles_keep_the_rest_of_the_config_file() {
    local pid
    pid=$(property MainPID)
    installer --profile adafruit-bonnet
    same "$(cat $CONFIG)" 'profile = "adafruit-bonnet"'
    replaced "$pid"
    not grep spi=on $BOOT
    printf '%s\n' '# Mine' " profile='pocket'  # for now" '[panel]' >$CONFIG
    installer --profile waveshare-hat
    same "$(cat $CONFIG)" $'# Mine\n profile="waveshare-hat"  # for now\n[panel]'
    said Reboot
    grep -x dtparam=spi=on $BOOT
    a_second_run_changes_nothing
    echo 'Profile = "Waveshare-HAT"' >$CONFIG
    a_second_run_changes_nothing
    installer --profile pocket
    same "$(cat $CONFIG)" 'Profile = "pocket"'
    printf '%s\n' '# Mine' '[panel]' >$CONFIG
    installer --profile pocket
    same "$(cat $CONFIG)" $'profile = "pocket"\n# Mine\n[panel]'
    not grep spi=on $BOOT
    printf '[table]\nprofile = "other"\n' >/check/nested.toml
    same "$(python3 $CHECKOUT/systemd/board_profile.py /check/nested.toml pocket)" \
        $'profile = "pocket"\n[table]\nprofile = "other"'
}

the_bus_speed_is_kept() {
    local before
    before=$(cat $BOOT)
    installer --i2c-speed 100000
    said Reboot
    same "$(grep baudrate $BOOT)" dtparam=i2c_arm=on,i2c_arm_baudrate=100000
    a_second_run_changes_nothing
    installer --i2c-speed 400000
    same "$before" "$(cat $BOOT)"
}

# The worst of a ZIP and of Windows: no git, no execute bits, CRLF throughout, and a browser's name for it.
a_copy_from_Windows_installs() {
    local copy="/home/pi/$NAME-main (1)" before old
    local files=("$HOOK" "/etc/systemd/system/$NAME.service" /etc/polkit-1/rules.d/*"$NAME"*)
    not command -v git
    cp -r $CHECKOUT "$copy"
    grep -rIlZ '' "$copy" | xargs -0 sed -i 's/$/\r/'
    find "$copy" -type f -exec chmod 600 {} +
    before=$(cat "${files[@]}") old=$(venvs)
    rm "${files[@]}"
    (cd "$copy" && bash systemd/install.sh --profile=pocket)
    not test -e "$old"
    running
    same "$before" "$(cat "${files[@]}")"
    test -x $HOOK
    CHECKOUT=$copy a_second_run_changes_nothing
    CHECKOUT=$copy refused "unknown option 'a b'" installer 'a b'
    rm -r "$copy" $CONFIG
    installer
}

saving_power_is_remembered_and_can_be_undone() {
    local before
    before=$(cat $BOOT)
    installer --save-power
    grep -x dtoverlay=disable-bt $BOOT
    not grep ^dtoverlay=vc4 $BOOT
    a_second_run_changes_nothing
    installer --no-save-power
    same "$before" "$(cat $BOOT)"
    # Left on, so that uninstalling has to bring the graphics driver back.
    installer --save-power
}

a_config_file_that_the_game_refuses_stops_nothing() {
    cp $CONFIG /check/good.toml
    echo 'no_such_key = 1' >>$CONFIG
    refused "$CONFIG: panel.no_such_key" installer
    # Pin 8 is free until the profile brings SPI.
    printf '[pins]\nbuzzer = 8\n' >$CONFIG
    refused "$CONFIG: pins" installer --profile waveshare-hat
    cp /check/good.toml $CONFIG
}

the_match_is_still_saved() { same "$(match_after)" "$(cat /check/match)"; }

an_upgrade_runs_the_new_code_and_keeps_the_match() {
    local old
    same "$(match_after)" ""
    match_after 'press 1' 'press 1' 'press 3' 'wait 1' >/check/match
    grep . /check/match
    old=$(venvs)
    echo 'print("the new build", file=sys.stderr)' >>$CLI
    installer
    logged 'the new build'
    not test -e "$old"
    the_match_is_still_saved
}

# failed_upgrade WORDS FILE LINE [OPTION...]: the line breaks the checkout.
failed_upgrade() {
    local old
    old=$(venvs)
    cp "$2" /check/unbroken
    echo "$3" >>"$2"
    not installer "${@:4}"
    cp /check/unbroken "$2"
    said "$1"
    running
    same "$(venvs)" "$old"
}

an_upgrade_that_does_not_build_or_play_changes_nothing() {
    local before
    before=$(system)
    failed_upgrade 'build failed' $CHECKOUT/pyproject.toml '[broken'
    failed_upgrade 'does not run' $CLI 'raise RuntimeError'
    # Only a child process ever loads this one.
    failed_upgrade 'does not run' $CHECKOUT/pocket_cricket/computer/solver.py 'import no_such_library'
    same "$before" "$(system)"
}

an_upgrade_that_does_not_start_is_rolled_back() {
    local before files=("$CONFIG" "/etc/systemd/system/$NAME.service" "$BOOT")
    before=$(cat "${files[@]}")
    echo '# A new unit' >>$CHECKOUT/systemd/$NAME.service
    failed_upgrade 'old one is back' $CLI 'if "run" in sys.argv: sys.exit(1)' --profile waveshare-hat
    same "$before" "$(cat "${files[@]}")"
    systemctl stop $NAME
    failed_upgrade 'old one is back' $CLI 'if "run" in sys.argv: sys.exit(1)'
    the_match_is_still_saved
}

logged_in() { [[ $(loginctl show-session -P Remote "$(loginctl show-user -P Display pi)") == yes ]]; }

someone_logs_in_by_ssh() {
    ssh-keygen -q -t ed25519 -N '' -f /check/key
    install -D -m 644 /check/key.pub /home/pi/.ssh/authorized_keys
    usermod --password '*' pi
    systemd-run ssh -tt -i /check/key -o StrictHostKeyChecking=accept-new pi@127.0.0.1 sleep 600
    within 20 logged_in
}

game_cannot_power_off() { [[ $(can $NAME PowerOff) == 's "challenge"' ]]; }

the_rule_needs_its_second_action() {
    sed -i s/power-off-multiple-sessions/none/ /etc/polkit-1/rules.d/*$NAME*
    within 10 game_cannot_power_off
    installer
    within 10 not game_cannot_power_off
}

uninstall_leaves_only_the_saves_and_the_config_file() {
    local pid before
    pid=$(property MainPID)
    echo gpu_mem=16 >>$BOOT
    installer --uninstall
    said $DATA
    said $CONFIG
    not test -e "/proc/$pid"
    not getent passwd $NAME
    not getent group $NAME
    same "$(find /etc /opt /usr /var/lib /boot -name "*$NAME*" | sort)" "$CONFIG"$'\n'"$DROP_IN"$'\n'"$DATA"
    same "$(stat -c %U $DATA/matches.db)" root
    same "$(cat $BOOT)" "$(cat /check/config.txt)"$'\n[all]\ngpu_mem=16'
    same "$(apt-mark showauto python3-lgpio)" python3-lgpio
    before=$(system)
    installer --uninstall
    same "$before" "$(system)"
}

a_first_start_that_fails_is_reported() {
    printf '[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=none\n' >$DROP_IN/no-pins.conf
    not installer
    said 'does not start'
    not said Installing
    rm $DROP_IN/no-pins.conf
}

a_new_install_finds_the_match() {
    installer
    the_match_is_still_saved
}

# hotspot PYTHON: a command that runs it with the installed module at hand.
hotspot() { echo "/opt/$NAME/current/bin/python -c 'from pocket_cricket_device.hotspot import *; $1'"; }
RAISE=$(hotspot 'raise_hotspot("Pavilion", "silly mid-on")')
ADD=$(hotspot 'from pocket_cricket_device.hotspot import _nmcli, _settings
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

# documented N: runs the Nth block of commands in docs/hosting.md.
documented() (
    sudo() { if [[ $1 == apt ]]; then apt-get -qq --no-install-recommends "${@:2}"; else "$@"; fi; }
    cd $CHECKOUT
    eval "$(awk -v n="$1" '/^```/ { inside = $0 == "```sh" && ++seen == n; next } inside' docs/hosting.md)"
)

visit() { /opt/$SERVER/bin/python $CHECKOUT/tests/system/visit.py "$@"; }
serving() { visit page "${1:-$LOCAL}" >$OUT 2>&1; }

the_server_installs_as_documented_and_listens_on_loopback() {
    installer --uninstall
    documented 1
    within 30 serving
    within 5 logged "Serving on $LOCAL"
    # Port 8066, listening.
    same "$(awk '$2 ~ /:1F82$/ && $4 == "0A" { print $2 }' /proc/net/tcp*)" 0100007F:1F82
    (($(stat -c %u "/proc/$(property MainPID)") > 0))
    test -s /var/lib/$SERVER/rooms.db
    not as pi ls /var/lib/$SERVER/
}

the_server_holds_5000_connections() { visit crowd $LOCAL; }

solved() { compgen -G "/var/lib/$SERVER/cache/*.odds"; }

# The server solves the standard games as it starts.
the_solver_runs_in_the_servers_sandbox() {
    within 60 solved
    visit desert $LOCAL
}

a_match_outlives_a_kill_and_an_upgrade_of_the_server() {
    local pid token
    token=$(visit begin $LOCAL)
    pid=$(property MainPID)
    kill -KILL "$pid"
    within 20 replaced "$pid"
    within 30 serving
    visit rejoin $LOCAL "$token"
    echo 'print("the new server", file=sys.stderr)' >>$CLI
    documented 1
    within 30 serving
    logged 'the new server'
    visit rejoin $LOCAL "$token"
}

Caddy_serves_it_over_TLS_as_documented() {
    echo "127.0.0.1 localhost $SITE" >>/etc/hosts
    within 30 serving
    not serving http://$SITE:8066
    said 'HTTP Error 403'
    apt-get install -qq --no-install-recommends caddy
    sed -i '1i {\n\tlocal_certs\n\tskip_install_trust\n}' /etc/caddy/Caddyfile
    documented 2
    export SSL_CERT_FILE=/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt
    within 30 serving https://$SITE
    visit phone https://$SITE
    visit begin https://$SITE
    visit capped https://$SITE
}

the_server_is_removed_as_documented() {
    local pid
    pid=$(property MainPID)
    documented 3
    not test -e "/proc/$pid"
    same "$(find /etc /opt /var/lib -name "*$SERVER*")" ''
}

# What Raspberry Pi OS has that matters only with a kernel. systemd-networkd's wait is what holds
# cloud-init back there.
the_root_is_fitted_for_the_machine() {
    apt-get install -qq --no-install-recommends cloud-init e2fsprogs kmod network-manager udev
    printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' gpio gpio i2c-dev i2c >/etc/udev/rules.d/99-com.rules
    echo '/dev/vda / ext4 defaults,noatime 0 1' >/etc/fstab
    printf '%s\n' 'datasource_list: [NoCloud]' 'network: {config: disabled}' >/etc/cloud/cloud.cfg.d/99-check.cfg
    echo 'instance-id: check' | install -D /dev/stdin /var/lib/cloud/seed/nocloud/meta-data
    printf '%s\n' '#cloud-config' 'users: []' 'ssh_deletekeys: false' >/var/lib/cloud/seed/nocloud/user-data
    printf '%s\n' '[Match]' 'Type=ether' '[Network]' 'DHCP=ipv4' 'LinkLocalAddressing=no' \
        >/etc/systemd/network/wired.network
    printf '%s\n' '[keyfile]' 'unmanaged-devices=type:ethernet' >/etc/NetworkManager/conf.d/check.conf
    systemctl enable systemd-networkd systemd-networkd-wait-online
    systemctl mask apt-daily.timer apt-daily-upgrade.timer
    rm $DROP_IN/mock-pins.conf
    # The seed is twin.py's.
    printf '%s\n' '[Service]' 'ExecStart=' "$(grep ^ExecStart= /etc/systemd/system/$NAME.service) --seed 1" \
        >$DROP_IN/seed.conf
    # A Pi's pins are built into its kernel.
    echo gpio-sim >/etc/modules-load.d/pins.conf
    printf '%s\n' '[Unit]' 'After=systemd-modules-load.service' >$DROP_IN/pins.conf
    # The keys must work as early as the game does, and a tap must not wait for the processor.
    printf '%s\n' '[Unit]' 'DefaultDependencies=no' 'After=systemd-remount-fs.service' '[Service]' \
        'CPUWeight=10000' 'ExecStart=/bin/bash /check/inside.sh' >/etc/systemd/system/check.service
}

pull() {
    local pin
    for pin in "${@:2}"; do echo "pull-$1" >/sys/devices/platform/pins/gpiochip*/"sim_gpio$pin/pull"; done
}

# hold SECONDS PIN...: waits by reading a silent port, since starting `sleep` could stretch a tap into a hold.
hold() {
    pull down "${@:2}"
    read -rt "$1" -u 3 || true
    pull up "${@:2}"
}

reached() { [[ $(systemctl show -P ActiveState "$1") == active ]]; }

# Seconds from the kernel's start.
reached_at() { echo $(($(systemctl show -P ActiveEnterTimestampMonotonic "$1") / 1000))e-3; }

cloud_init_ran_and_found_its_seed() { grep NoCloud /var/lib/cloud/instance/datasource; }

the_game_has_the_real_devices_and_no_others() {
    local pid
    pid=$(property MainPID)
    same "$(stat -c %U "/proc/$pid")" $NAME
    grep -x 'Seccomp:.2' "/proc/$pid/status"
    grep -m 1 _lgpio "/proc/$pid/maps"
    readlink "/proc/$pid"/fd/* >$OUT
    said /dev/gpiochip0
    said /dev/i2c-1
    chmod 666 /dev/loop-control
    as $NAME bash -c ': </dev/loop-control'
    not sandboxed ': </dev/loop-control'
}

the_game_has_logged_no_fault() { same "$(journalctl -b -q -o cat -t $NAME)" ''; }

# boot.py sends a line, and reads up to the status.
obey() {
    local line
    within 60 compgen -G '/dev/vport*p1'
    exec 3<>"$(echo /dev/vport*p1)"
    echo 'status 0' >&3
    while read -r line <&3; do
        strictly eval "$line" >&3 2>&1
        printf '\nstatus %s\n' $? >&3
    done
}

stage=$(cat /check/stage)
case $stage in
first_boot)
    (set -e && stand_ins)
    check help_and_bad_options
    check unfit_systems_are_refused
    check install_starts_the_game
    check the_standard_games_are_solved_already
    check a_second_run_changes_nothing
    check the_unit_verifies_and_scores_3_or_better
    check the_game_waits_for_no_network
    check the_sandbox_allows_what_the_game_needs_and_no_more
    check it_restarts_after_each_of_7_quick_kills
    check it_stops_cleanly_within_a_second
    check the_watchdog_spares_a_live_game_and_restarts_a_stopped_one
    check only_the_game_may_power_off_and_it_may_not_reboot
    the_game_powers_off "with nobody logged in"
    ;;
second_boot)
    check it_started_at_the_first_try
    check the_reboot_is_no_longer_asked_for
    check the_bus_speed_is_kept
    check a_copy_from_Windows_installs
    check profiles_keep_the_rest_of_the_config_file
    check saving_power_is_remembered_and_can_be_undone
    check a_config_file_that_the_game_refuses_stops_nothing
    check an_upgrade_runs_the_new_code_and_keeps_the_match
    check an_upgrade_that_does_not_build_or_play_changes_nothing
    check an_upgrade_that_does_not_start_is_rolled_back
    check someone_logs_in_by_ssh
    check the_rule_needs_its_second_action
    check only_the_game_may_power_off_and_it_may_not_reboot
    the_game_powers_off "with someone logged in"
    ;;
third_boot)
    check uninstall_leaves_only_the_saves_and_the_config_file
    check a_first_start_that_fails_is_reported
    check a_new_install_finds_the_match
    check the_hotspot_says_when_NetworkManager_is_missing_or_stopped
    check the_wifi_country_is_set_once_and_turns_wifi_on
    check NetworkManager_takes_the_hotspot_from_the_game_and_no_other_user
    check the_game_cannot_read_or_alter_the_owners_network
    check a_leftover_hotspot_goes_when_the_game_stops_or_is_killed
    result "end of $stage"
    systemctl poweroff
    ;;
fourth_boot)
    check it_stopped_cleanly_at_shutdown
    unit=$SERVER
    check the_server_installs_as_documented_and_listens_on_loopback
    check the_unit_verifies_and_scores_3_or_better
    check the_server_holds_5000_connections
    check the_solver_runs_in_the_servers_sandbox
    check a_match_outlives_a_kill_and_an_upgrade_of_the_server
    check it_stops_cleanly_within_a_second
    check Caddy_serves_it_over_TLS_as_documented
    check the_server_is_removed_as_documented
    result "end of $stage"
    systemctl poweroff
    ;;
for_the_machine)
    (set -e && stand_ins)
    check install_starts_the_game
    check the_root_is_fitted_for_the_machine
    result "end of $stage"
    systemctl poweroff
    ;;
machine) obey ;;
esac
