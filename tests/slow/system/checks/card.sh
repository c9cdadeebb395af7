# shellcheck shell=bash disable=SC2086,SC2154  # the variables are inside.sh's
# Part of inside.sh: the setup, which takes up what is on the boot drive.

spare_wifi() {
    nmcli --show-secrets --get-values 802-11-wireless.ssid,802-11-wireless-security.psk \
        connection show $NAME-spare-${1:-1} | xargs
}

the_wifi_has_a_spare_that_follows_the_card() {
    apt-get install -qq --no-install-recommends netplan.io
    cp $CHECKOUT/tests/slow/system/machine/imager/network-config $DRIVE/
    installer
    [[ $(spare_wifi) == 'Pavilion 0123'* ]]
    same "$(stat -c %a /etc/NetworkManager/system-connections/$NAME-spare-1.nmconnection)" 600
    a_second_run_changes_nothing
    # As Notepad saves it.
    sed -i 's/password: .*/password: "third man"/; s/$/\r/; 1s/^/\xef\xbb\xbf/' $DRIVE/network-config
    installer
    same "$(spare_wifi)" 'Pavilion third man'
    # As TextEdit saves it, with a second network.
    # shellcheck disable=SC1112
    sed 's/password: .*/password: “cow corner”\n        “Phone”:\n          password: “gully gully”/' \
        $DRIVE/network-config >$DRIVE/network-config.txt
    installer
    same "$( (spare_wifi && spare_wifi 2) | sort)" $'Pavilion cow corner\nPhone gully gully'
    rm $DRIVE/network-config.txt
    installer
    not has_profile $NAME-spare-2
    sed -i 's/password: .*/password: "fine leg/' $DRIVE/network-config
    a_second_run_changes_nothing
    said "Wi-Fi is as it was: $DRIVE/network-config"
    not said 'fine leg'
    rm $DRIVE/network-config
    a_second_run_changes_nothing
}

setup_has_ended() { [[ $(systemctl show -P ActiveState $SETUP) != activ* ]]; }

# What a boot would do. None of these checks changes a boot setting, so none is to reboot.
run_setup() {
    rm -f /run/$NAME.reboot
    touch /run/setup-wanted
    systemctl start $SETUP
    within 300 setup_has_ended
    same "$(systemctl show -P Result $SETUP)" success
    tee $OUT <$REPORT
    running
}

a_config_file_on_the_card_is_taken_up_as_TextEdit_saves_it() {
    local old
    old=$(venvs)
    printf '%s\n' '{\rtf1\ansi\ansicpg1252' "Names = [\\'93Nana\\'94]}" >$DRIVE/$NAME.toml.rtf
    run_setup
    said 'is installed'
    said 'NOT passed'
    said 'FAIL  I2C'
    grep -Fx 'Names = ["Nana"]' $CONFIG
    same "$(venvs)" "$old"
    rm $DRIVE/$NAME.toml.rtf
}

a_mistake_on_the_card_costs_nothing() {
    local before
    before=$(cat $CONFIG $BOOT)
    printf 'profile = "waveshare"\r\n' >$DRIVE/$NAME.toml.txt
    run_setup
    said 'was not installed'
    said "$NAME.toml.txt: profile cannot be 'waveshare'"
    same "$(cat $CONFIG $BOOT)" "$before"
    rm $DRIVE/$NAME.toml.txt
    run_setup
    not said 'was not installed'
}

a_file_that_sets_nothing_changes_nothing_and_others_keep_the_options() {
    local before
    installer --no-save-power
    before=$(cat $CONFIG)
    cp $CARD/$NAME.toml $DRIVE/
    run_setup
    said "$NAME.toml: it sets nothing"
    same "$(cat $CONFIG)" "$before"
    echo 'battery = "none"' >$DRIVE/pocket_cricket.toml
    run_setup
    said 'pocket_cricket.toml: battery is now "none"; names is back to its default'
    grep -x 'save_power = false' $CONFIG
    rm $DRIVE/*.toml
}

# folder_with LINE FOLDER [VERSION]: unpacks the card's ZIP there, with a line added to its command line.
folder_with() {
    rm -rf "$2"
    python3 -m zipfile -e $CARD/*.zip "$2"
    echo "$1" >>"$(echo "$2"/*/"${CLI#"$CHECKOUT"/}")"
    if [[ -n ${3-} ]]; then sed -i "s/^version = .*/version = \"$3\"/" "$2"/*/pyproject.toml; fi
}

# zip_with LINE NAME [VERSION]: the same, as a ZIP on the boot drive.
zip_with() {
    folder_with "$1" /check/unpacked "${3-}"
    python3 -m zipfile -c "$DRIVE/$2" /check/unpacked/*
}

# A name that is marked as UTF-8, and is not.
damaged_zip() {
    python3 -c 'import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive: archive.writestr("caf\xe9", "")' "$DRIVE/$1"
    LC_ALL=C sed -i 's/\xc3\xa9/\xff\xff/g' "$DRIVE/$1"
}

a_ZIP_on_the_card_upgrades_and_one_that_does_not_play_is_refused() {
    local old
    zip_with 'print("from the card", file=sys.stderr)' "$NAME-main (1).zip"
    run_setup
    logged 'from the card'
    old=$(venvs)
    zip_with 'raise RuntimeError' "$NAME-main (1).zip"
    run_setup
    said 'was not installed'
    said 'does not run'
    same "$(venvs)" "$old"
    the_match_is_still_saved
    rm "$DRIVE/$NAME-main (1).zip"
}

an_unpacked_folder_upgrades() {
    folder_with 'print("from a folder", file=sys.stderr)' "$DRIVE/Downloads"
    run_setup
    said 'Downloads/pocket-cricket-.*: installed'
    logged 'from a folder'
    rm -r $DRIVE/Downloads
}

the_highest_version_wins_and_a_damaged_ZIP_is_reported() {
    zip_with 'print("the highest", file=sys.stderr)' high.zip 9.5.0
    zip_with 'raise RuntimeError' candidate.zip 9.5.0rc1
    touch -d tomorrow $DRIVE/candidate.zip
    damaged_zip damaged.zip
    run_setup
    said '9.5.0 is installed'
    said 'candidate.zip: not needed: it is version 9.5.0rc1'
    said 'damaged.zip: NOT USED: it cannot be unpacked'
    logged 'the highest'
    the_match_is_still_saved
    rm $DRIVE/*.zip
}

the_card_is_copied_to_a_system_with_no_game_and_no_packaging() {
    installer --uninstall
    rm -r $DATA $CONFIG $REPORT
    dpkg --purge --force-depends python3-packaging
    printf '%s\n' '[global]' 'no-index = true' 'find-links = /check/wheels' >/etc/pip.conf
    cp $CARD/* $DRIVE/
    zip_with 'raise RuntimeError' old.zip 0.0.1
    cp $CMDLINE /check/cmdline.txt
    sed -i "s|\$| systemd.run=$DRIVE/$NAME-start|" $CMDLINE
}

the_cards_own_ZIP_was_installed() {
    within 60 running
    cmp $CMDLINE /check/cmdline.txt
    tee $OUT <$REPORT
    said "$(basename $CARD/*.zip): installed"
    said 'old.zip: not needed'
    same "$(systemctl show -P ConditionResult $NAME-first-setup)" no
    installer --uninstall
    not compgen -G "/etc/systemd/system/*/$NAME-first*"
}
