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

# zip_with LINE NAME: puts on the boot drive a ZIP of the project, with a line added to its command line.
zip_with() {
    rm -rf /check/$NAME-main
    cp -r /check/checkout /check/$NAME-main
    echo "$1" >>"/check/$NAME-main/${CLI#"$CHECKOUT"/}"
    python3 -m zipfile -c "$DRIVE/$2" /check/$NAME-main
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
