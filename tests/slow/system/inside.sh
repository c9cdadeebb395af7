#!/usr/bin/env bash
# Runs the checks in checks/. run.sh beside this file runs it in a root of its own, one stage a boot.
# shellcheck disable=SC2034,SC2317,SC2329  # the checks use these
set -uo pipefail
if [[ ! -f /check/stage || ! $(systemd-detect-virt) =~ ^(systemd-nspawn|qemu)$ ]]; then
    echo "$0: run tests/slow/system/run.sh instead" >&2
    exit 1
fi
export HOME=/root PIP_NO_INDEX=1 PIP_FIND_LINKS=/check/wheels

NAME=pocket-cricket
CHECKOUT=/home/pi/$NAME
CLI=$CHECKOUT/firmware/pocket_cricket_device/cli.py
BOOT=/boot/firmware/config.txt
CMDLINE=/boot/firmware/cmdline.txt
DRIVE=/boot/firmware
CARD=/check/card # as `make card` writes it
REPORT=$DRIVE/$NAME-report.txt
CONFIG=/etc/$NAME.toml
DATA=/var/lib/$NAME
DROP_IN=/etc/systemd/system/$NAME.service.d
SETUP=$NAME-setup
HOOK=/usr/lib/systemd/system-shutdown/$NAME
OUT=/check/out
OLDER=/check/older # an earlier commit, if run.sh was given one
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
        drive "$@" show | python3 -c 'import json, sys; print(json.load(sys.stdin)["match"] or "")' |
        sed -E 's/ (home|away)people=\[[^]]*\]//g' && # which an older release does not write
        systemctl start $NAME
}

# Runs a command with the service's own user and sandbox.
sandboxed() {
    echo "$1" >/check/sandboxed
    systemctl reload $NAME
}

# What Raspberry Pi OS has and Debian lacks.
raspberry_pi_stand_ins() {
    local name
    for name in gpio i2c spi; do groupadd --system $name; done
    useradd --create-home pi
    mkdir -p /boot/firmware
    # It ends under a filter, and with no newline.
    printf 'dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n#dtparam=i2c_arm=on\n[cm5]\ndtoverlay=dwc2' | tee /check/config.txt >$BOOT
    echo 'console=tty1 rootwait' >$CMDLINE
    install /dev/stdin /usr/bin/raspi-config <<STAND_IN
#!/bin/sh
[ "\$1 \$2" = 'nonint do_wifi_country' ] || exit 1
echo "console=tty1 rootwait cfg80211.ieee80211_regdom=\$3" >$CMDLINE
nmcli radio wifi on
STAND_IN
}

stand_ins() {
    local deb
    if [[ -e /etc/rpi-issue ]]; then rm /var/cache/apt/archives/lgpio.deb; else raspberry_pi_stand_ins; fi
    cp -r /check/checkout $CHECKOUT
    chown -R pi: $CHECKOUT
    chmod 700 /home/pi
    mkdir -p $DROP_IN /check/apt
    printf '%s\n' '[Service]' 'ExecReload=/bin/bash -e /check/sandboxed' >$DROP_IN/check.conf

    cd /check/apt
    mv /var/cache/apt/archives/*.deb .
    for deb in *.deb; do
        dpkg-deb --field "$deb"
        printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' "$deb" "$(stat -c %s "$deb")" "$(sha256sum "$deb")"
    done >Packages
    rm -f /etc/apt/sources.list.d/*
    echo 'deb [trusted=yes] file:/check/apt ./' >/etc/apt/sources.list
}

# With no kernel of its own, the game has mock pins. The setup runs only when a check starts it.
container_stand_ins() {
    stand_ins
    printf '%s\n' '[Service]' 'Environment=GPIOZERO_PIN_FACTORY=mock GPIOZERO_MOCK_PIN_CLASS=mockpwmpin' \
        >$DROP_IN/mock-pins.conf
    printf '%s\n' '[Unit]' 'ConditionPathExists=/run/setup-wanted' '[Service]' \
        'Environment=PIP_NO_INDEX=1 PIP_FIND_LINKS=/check/wheels' |
        install -D -m 644 /dev/stdin /etc/systemd/system/$SETUP.service.d/check.conf
}

for part in /check/checkout/tests/slow/system/checks/*.sh; do
    # shellcheck source=/dev/null
    source "$part"
done

stage=$(cat /check/stage)
case $stage in
first_boot)
    (set -e && container_stand_ins)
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
    check an_upgrade_that_is_cut_as_it_hangs_is_still_rolled_back
    check a_rollback_after_an_upgrade_of_the_saves_comes_back_on_the_same_ball
    check a_rollback_within_one_format_leaves_the_saves_alone
    check the_game_can_tell_when_someone_logs_in_by_ssh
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
    check the_wifi_has_a_spare_that_follows_the_card
    check pip_builds_no_library_from_source
    check a_config_file_on_the_card_is_taken_up_as_TextEdit_saves_it
    check a_mistake_on_the_card_costs_nothing
    check a_file_that_sets_nothing_changes_nothing_and_others_keep_the_options
    check a_ZIP_on_the_card_upgrades_and_one_that_does_not_play_is_refused
    check an_unpacked_folder_upgrades
    check the_highest_version_wins_and_a_damaged_ZIP_is_reported
    the_installer_reboots_when_asked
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
card_copied)
    check the_card_is_copied_to_a_system_with_no_game_and_no_packaging
    ends_in_a_shutdown 'the second starter reboots' sh $DRIVE/$NAME-start
    ;;
card_installs)
    ends_in_a_shutdown 'the setup installs from the card and reboots' within 300 false
    ;;
card_installed)
    check the_cards_own_ZIP_was_installed
    result "end of $stage"
    systemctl poweroff
    ;;
without_cloud_init)
    check cloud_init_is_removed
    result "end of $stage"
    systemctl poweroff
    ;;
rollback)
    (set -e && container_stand_ins)
    check the_older_release_has_a_match_in_hand
    check a_rollback_after_an_upgrade_of_the_saves_comes_back_on_the_same_ball
    check a_rollback_within_one_format_leaves_the_saves_alone
    result "end of $stage"
    systemctl poweroff
    ;;
for_the_machine)
    (set -e && stand_ins)
    check the_root_is_fitted_for_the_machine
    result "end of $stage"
    systemctl poweroff
    ;;
machine) obey ;;
esac
