# shellcheck shell=bash disable=SC2086,SC2154  # the variables are inside.sh's
# Part of inside.sh: the game's unit, its sandbox, and powering off.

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

# ends_in_a_shutdown WHAT COMMAND...: ends the stage. Only a real shutdown sends the SIGTERM that passes it.
ends_in_a_shutdown() {
    local what=$1
    trap 'result "ok: $what"; result "end of $stage"; exit' TERM
    "${@:2}"
    sleep 30
    trap - TERM
    result "not ok: $what"
    systemctl poweroff
}

the_game_powers_off() {
    ends_in_a_shutdown "the game powers off $1" sandboxed 'systemctl poweroff --no-ask-password'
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

logged_in() { [[ $(loginctl show-session -P Remote "$(loginctl show-user -P Display "$1")") == yes ]]; }

game_sees_a_login() {
    sandboxed "/opt/$NAME/current/bin/python -c 'from pocket_cricket_device.runtime.system import logged_in_remotely
raise SystemExit(not logged_in_remotely())'"
}

the_game_can_tell_when_someone_logs_in_by_ssh() {
    not game_sees_a_login
    ssh-keygen -q -t ed25519 -N '' -f /check/key
    install -D -m 644 /check/key.pub /home/pi/.ssh/authorized_keys
    usermod --password '*' pi
    systemd-run ssh -tt -i /check/key -o StrictHostKeyChecking=accept-new pi@127.0.0.1 sleep 600
    within 20 logged_in pi
    game_sees_a_login
}

game_cannot_power_off() { [[ $(can $NAME PowerOff) == 's "challenge"' ]]; }

the_rule_needs_its_second_action() {
    sed -i s/power-off-multiple-sessions/none/ /etc/polkit-1/rules.d/*$NAME*
    within 10 game_cannot_power_off
    installer
    within 10 not game_cannot_power_off
}
