# shellcheck shell=bash disable=SC2086,SC2119,SC2120,SC2154,SC2164,SC2317  # the variables are inside.sh's
# Part of inside.sh: the match server.

# documented N: runs the Nth block of commands in docs/hosting.md.
documented() (
    sudo() { if [[ $1 == apt ]]; then apt-get -qq --no-install-recommends "${@:2}"; else "$@"; fi; }
    cd $CHECKOUT
    eval "$(awk -v n="$1" '/^```/ { inside = $0 == "```sh" && ++seen == n; next } inside' docs/hosting.md)"
)

visit() { /opt/$SERVER/bin/python $CHECKOUT/tests/slow/system/visit.py "$@"; }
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
