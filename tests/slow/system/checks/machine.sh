# shellcheck shell=bash disable=SC2086,SC2154  # the variables are inside.sh's
# Part of inside.sh: the root that QEMU boots, and what boot.py asks of it.

DOWNLOADS=http://127.0.0.1:8000

# Raspberry Pi OS as it is flashed, with no game on it. systemd-networkd's wait is what holds cloud-init
# back there. apt and pip fetch from a server on loopback, which boot.py starts when it pleases.
the_root_is_fitted_for_the_machine() {
    apt-get update -qq
    apt-get install -qq --no-install-recommends cloud-init dosfstools e2fsprogs kmod netplan.io \
        network-manager python3-spidev python3-venv udev
    userdel --remove pi
    rm -f /etc/cloud/cloud-init.disabled
    printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' gpio gpio i2c-dev i2c >/etc/udev/rules.d/99-com.rules
    printf '%s\n' '/dev/vda / ext4 defaults,noatime 0 1' "/dev/vdb $DRIVE vfat defaults 0 2" >/etc/fstab
    printf '%s\n' 'datasource_list: [NoCloud, None]' "datasource: {NoCloud: {seedfrom: 'file://$DRIVE'}}" \
        'ssh_deletekeys: false' 'ssh_genkeytypes: [ed25519]' >/etc/cloud/cloud.cfg.d/99-check.cfg
    printf '%s\n' '[Unit]' "RequiresMountsFor=$DRIVE" |
        install -D -m 644 /dev/stdin /etc/systemd/system/cloud-init-main.service.d/check.conf
    echo 'network: {renderer: NetworkManager}' | install -D -m 600 /dev/stdin /usr/lib/netplan/00-check.yaml
    printf '%s\n' '[Match]' 'Type=ether' '[Network]' 'DHCP=ipv4' 'LinkLocalAddressing=no' \
        >/etc/systemd/network/wired.network
    printf '%s\n' '[keyfile]' 'unmanaged-devices=type:ethernet' >/etc/NetworkManager/conf.d/check.conf
    systemctl enable systemd-networkd systemd-networkd-wait-online
    systemctl disable ssh
    systemctl mask apt-daily.timer apt-daily-upgrade.timer

    echo "deb [trusted=yes] $DOWNLOADS/apt ./" >/etc/apt/sources.list
    echo 'Acquire::Retries "0";' >/etc/apt/apt.conf.d/check
    printf '%s\n' '[global]' 'no-index = true' "find-links = $DOWNLOADS/wheels/" >/etc/pip.conf
    printf '%s\n' '[Service]' 'ExecStart=python3 -m http.server --bind 127.0.0.1 --directory /check 8000' \
        '[Install]' 'WantedBy=multi-user.target' >/etc/systemd/system/downloads.service

    # The seed is twin.py's.
    printf '%s\n' '[Service]' 'ExecStart=' "$(grep ^ExecStart= /check/checkout/systemd/$NAME.service) --seed 1" \
        >$DROP_IN/seed.conf
    # A Pi's pins are built into its kernel, and so is this way of blinking.
    printf '%s\n' gpio-sim ledtrig-timer >/etc/modules-load.d/pins.conf
    printf '%s\n' '[Unit]' 'After=systemd-modules-load.service' >$DROP_IN/pins.conf
    # The keys must work as early as the game does, and a tap must not wait for the processor.
    printf '%s\n' '[Unit]' 'DefaultDependencies=no' 'After=systemd-remount-fs.service' '[Service]' \
        'CPUWeight=10000' 'ExecStart=/bin/bash /check/inside.sh' >/etc/systemd/system/check.service
    not test -e /opt/$NAME
}

cloud_init_is_removed() {
    dpkg --purge --force-depends cloud-init python3-packaging
    not command -v cloud-init
    systemctl enable downloads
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

lamp() { grep -oP '(?<=\[).*(?=\])' /sys/class/leds/ACT/trigger; }

Imagers_settings_apply_too() {
    same "$(hostname)" cricket
    id you
    systemctl is-enabled ssh
    nmcli connection show netplan-wlan0-Pavilion >/dev/null
}

nobody_has_logged_in() { not grep -q 'New session' <(journalctl -u systemd-logind); }

# What a cut is reported to leave on Raspberry Pi OS, whose NetworkManager rewrites these files.
empty_the_netplan_files() { truncate -c -s 0 /etc/netplan/*.yaml && sync; }

only_the_spare_wifi_is_left() {
    same "$(nmcli -g NAME,TYPE connection show | grep wireless)" $NAME-spare-1:802-11-wireless
    [[ $(spare_wifi) == 'Pavilion 0123'* ]]
}

the_setup_had_nothing_to_do() {
    within 120 setup_has_ended
    same "$(journalctl -b -q -o cat _SYSTEMD_UNIT=$SETUP.service)" ''
    not systemctl is-active $NAME-first-setup
    same "$(systemctl show -P Result $SETUP)" success
    (($(systemctl show -P ExecMainStartTimestampMonotonic $SETUP) > 0))
}

# switch_off_after SECONDS: restarts the game with that in place of its 45 minutes.
switch_off_after() {
    local python="from pocket_cricket.ui import standby; standby.OFF_AFTER = $1"
    python+="; from pocket_cricket_device.cli import main; main()"
    printf '%s\n' '[Service]' 'ExecStart=' "ExecStart=/opt/$NAME/current/bin/python -c '$python' run --data $DATA" |
        install -D -m 644 /dev/stdin /run/systemd/system/$NAME.service.d/soon.conf
    systemctl daemon-reload
    systemctl restart $NAME
}

log_in() {
    ssh-keygen -q -t ed25519 -N '' -f /run/key
    install -D -m 644 /run/key.pub /home/you/.ssh/authorized_keys
    systemd-run --unit login ssh -tt -i /run/key -o StrictHostKeyChecking=accept-new you@127.0.0.1 sleep 3600
    within 120 logged_in you
}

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
