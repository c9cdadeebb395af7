# shellcheck shell=bash disable=SC2154  # the variables are install.sh's
# Part of install.sh: our block in config.txt.

BEGIN="# BEGIN $NAME (the installer rewrites this block)"
END="# END $NAME"
SAVING="# Saving power"
SET_ASIDE="#$NAME: "
USUAL_I2C_SPEED=400000

check_boot_block() {
    local marks
    [[ -f $BOOT_CONFIG ]] || return 0
    marks=$(tr -d '\r' <"$BOOT_CONFIG" | grep -Fx -e "$BEGIN" -e "$END" || true)
    [[ -z $marks || $marks == "$BEGIN"$'\n'"$END" ]] ||
        die "the $NAME block in $BOOT_CONFIG is damaged; delete what is left of it"
}

kept_i2c_speed() { sed -n "/^$BEGIN/,/^$END/s/^dtparam=.*i2c_arm_baudrate=\([0-9]\+\).*/\1/p" "$BOOT_CONFIG" | tail -n 1; }

boot_settings() {
    echo "dtparam=i2c_arm=on,i2c_arm_baudrate=${i2c_speed:-$USUAL_I2C_SPEED}"
    if [[ $spi == yes ]]; then echo "dtparam=spi=on"; fi
    if [[ $save_power == yes ]]; then
        # The overlay comes last, or it would be offered the dtparams first.
        printf '%s\n' "$SAVING" dtparam=audio=off dtparam=act_led_trigger=none camera_auto_detect=0 \
            display_auto_detect=0 hdmi_ignore_hotplug=1 hdmi_ignore_composite=1 enable_tvout=0 \
            dtoverlay=disable-bt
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

unconfigure_boot() {
    if [[ -f $BOOT_CONFIG ]] && grep -qF "$BEGIN" "$BOOT_CONFIG"; then
        with_block "" | with_graphics yes >"$work/boot"
        update "$work/boot" "$BOOT_CONFIG" need_reboot
    fi
}
