# shellcheck shell=bash disable=SC2086,SC2119,SC2120,SC2154,SC2164,SC2317  # the variables are inside.sh's
# Part of inside.sh: the installer, as it is run over ssh.

help_and_bad_options() {
    as pi $CHECKOUT/systemd/install.sh --help >$OUT
    said --uninstall
    refused 'as root' as pi $CHECKOUT/systemd/install.sh
    refused "unknown option '--wat'" installer --wat
    refused 'one of pocket' installer --profile
    refused 'one of pocket' installer --profile=pock
    refused 'takes no' installer --uninstall --profile pocket
    refused 'takes no' installer --uninstall --wifi-country GB
    refused 'takes no' installer --check --save-power
    refused 'needs a file' installer --config /check/nothing
    refused two-letter installer --wifi-country
    refused two-letter installer --wifi-country=UK
    refused two-letter installer --wifi-country G.
    refused 'takes no' installer --uninstall --i2c-speed 100000
    for speed in '' 100 400001 100k 18446744073709651616; do
        refused 'give hertz' installer --i2c-speed=$speed
    done
    refused 'write 100000' installer --i2c-speed=0100000
}

unfit_systems_are_refused() {
    rm $BOOT
    refused "no $BOOT" installer
    echo "# END $NAME" >$BOOT
    refused damaged installer
    cp /check/config.txt $BOOT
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
    said 'Installing python3-venv python3-lgpio python3-spidev python3-packaging polkitd dnsmasq-base'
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
}

the_bus_speed_is_kept() {
    local before
    before=$(cat $BOOT)
    installer --i2c-speed 100000
    said Reboot
    same "$(grep baudrate $BOOT)" dtparam=i2c_arm=on,i2c_arm_baudrate=100000
    a_second_run_changes_nothing
    rm $CONFIG
    a_second_run_changes_nothing
    installer --i2c-speed 400000
    rm $CONFIG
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
    $NAME-install --no-save-power
    same "$before" "$(cat $BOOT)"
    # Left on, so that uninstalling has to bring the graphics driver back.
    installer --save-power
}

a_config_file_that_the_game_refuses_stops_nothing() {
    cp $CONFIG /check/good.toml
    echo 'profile = ' >$CONFIG
    refused "$CONFIG: Invalid value" installer
    cp /check/good.toml $CONFIG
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
    same "$(find /etc /opt /usr /var/lib /boot -name "*$NAME*" | sort)" \
        "$(printf '%s\n' $CONFIG $DROP_IN /etc/systemd/system/$SETUP.service.d $DATA | sort)"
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

# The only copy of one library is its source, which would build.
pip_builds_no_library_from_source() {
    mkdir -p /check/sdists /check/segno-99
    printf '%s\n' '[build-system]' 'requires = ["hatchling"]' 'build-backend = "hatchling.build"' \
        '[project]' 'name = "segno"' 'version = "99"' >/check/segno-99/pyproject.toml
    echo 'raise RuntimeError("built from source")' >/check/segno-99/segno.py
    tar -czf /check/sdists/segno-99.tar.gz -C /check segno-99
    echo '# A new build' >>$CLI
    PIP_FIND_LINKS="/check/wheels /check/sdists" installer
    said Building
    not compgen -G "/opt/$NAME/current/lib/*/site-packages/segno-99*"
}

the_installer_reboots_when_asked() {
    ends_in_a_shutdown 'the installer reboots when asked' installer --i2c-speed 50000 --reboot
}

# The new release never says that it is ready, and the installer is killed while it waits.
an_upgrade_that_is_cut_as_it_hangs_is_still_rolled_back() {
    local old
    old=$(venvs)
    cp $CLI /check/unbroken
    echo 'while "run" in sys.argv: pass' >>$CLI
    systemd-run --unit cut -E PIP_NO_INDEX -E PIP_FIND_LINKS bash $CHECKOUT/systemd/install.sh
    within 200 not running
    systemctl kill --signal KILL cut
    within 10 not reached cut
    not test /opt/$NAME/current -ef "$old"
    printf '[Service]\nTimeoutStartSec=5\n' >$DROP_IN/impatient.conf
    not installer
    rm $DROP_IN/impatient.conf
    cp /check/unbroken $CLI
    said 'old one is back'
    same "$(venvs)" "$old"
    the_match_is_still_saved
}

# sql FILE STATEMENTS...: prints the last one's first value.
sql() {
    as $NAME python3 -I -c 'import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
print(*[db.execute(statement).fetchone() for statement in sys.argv[2:]][-1] or ())
db.close()' "$DATA/$1" "${@:2}"
}

format_of() { sql "$1" 'PRAGMA user_version'; }

# fails_once_ready [LINE...]: rolls back a release that gets as far as ready, with these lines in its unit.
fails_once_ready() {
    failed_upgrade 'old one is back' $CHECKOUT/systemd/$NAME.service \
        "$(printf '%s\n' '[Service]' ExecStartPost=/bin/false "$@")"
}

# Resumes, and lets the clock move, since which key is next depends on the dice.
the_next_move_is_saved() {
    local before
    before=$(cat /check/match)
    match_after 'press 6' 'wait 12' >/check/match
    [[ $(cat /check/match) == "$before"?* ]]
    the_match_is_still_saved
}

the_older_release_has_a_match_in_hand() {
    if [[ -d $OLDER ]]; then CHECKOUT=$OLDER installer; else installer; fi
    match_after 'press 1' 'press 1' 'press 3' 'wait 1' >/check/match
    # Past the toss.
    until grep -E ' (bat|bowl) .. ..' /check/match; do the_next_move_is_saved; done
}

a_rollback_after_an_upgrade_of_the_saves_comes_back_on_the_same_ball() {
    local old lines upgrade="ExecStartPre=/usr/bin/python3 /check/checkout/tests/slow/system/upgrade_saves.py"
    old=$(format_of matches.db)
    sql hosted.db 'PRAGMA journal_mode = WAL' 'PRAGMA user_version = 3' 'CREATE TABLE played_before (ball)'
    echo 'an earlier rollback' | as $NAME tee $DATA/matches.rolled-back-1.db
    lines=("$upgrade $DATA/hosted.db 3")
    [[ -d $OLDER ]] || lines+=("$upgrade $DATA/matches.db $old")
    fails_once_ready "${lines[@]}"

    not journalctl --grep 'not saving' "_SYSTEMD_INVOCATION_ID=$(property InvocationID)"
    the_match_is_still_saved
    the_next_move_is_saved
    same "$(format_of matches.db) $(format_of hosted.db)" "$old 3"
    (($(format_of matches.copy.db) <= old))
    sql hosted.db 'SELECT * FROM played_before'
    same "$(find $DATA ! -user $NAME)" ""

    said "^Note: .* $DATA/matches.rolled-back-2.db"
    said "^Note: .* $DATA/hosted.rolled-back-1.db"
    same "$(cat $DATA/matches.rolled-back-1.db)" 'an earlier rollback'
    (($(format_of matches.rolled-back-2.db) > old))
    sql hosted.rolled-back-1.db 'SELECT * FROM played_since'
    if [[ ! -d $OLDER ]]; then
        sql matches.rolled-back-2.db 'SELECT * FROM played_since'
        sql matches.copy.rolled-back-2.db 'SELECT * FROM played_since'
    fi
    rm $DATA/hosted.db $DATA/*.rolled-back-*
}

a_rollback_within_one_format_leaves_the_saves_alone() {
    local format before
    # From an older commit, this is the upgrade that succeeds, and the game leaves the older file itself.
    installer
    the_match_is_still_saved
    format=$(format_of matches.db)
    [[ -d $OLDER ]] || as $NAME cp $DATA/matches.db $DATA/matches.format-$((format - 1)).db
    compgen -G "$DATA/matches.format-*.db"
    # As restoring a backup by hand may leave.
    as $NAME cp $DATA/matches.db $DATA/matches.format-$format.db
    the_next_move_is_saved
    before=$(snapshot $DATA/matches.format-*.db && stat -c %i $DATA/matches.db)
    fails_once_ready
    the_match_is_still_saved
    same "$before" "$(snapshot $DATA/matches.format-*.db && stat -c %i $DATA/matches.db)"
    not compgen -G "$DATA/*rolled-back*"
    not said 'Note: matches'
    rm $DATA/matches.format-*
}
