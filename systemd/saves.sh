# shellcheck shell=bash disable=SC2153,SC2154  # the variables are install.sh's
# Part of install.sh: undoes a failed release's upgrade of the saves.
# Before the game upgrades X.db from format N, it keeps the old file as X.format-N.db.

SAVES=(matches hosted)

# Root must not follow a link that the game has put in its folder.
as_game() { runuser -u "$NAME" -- "$@"; }

# Prints nothing for a file that is missing or unreadable. It asks SQLite, since the header may be behind the WAL.
format_of() {
    [[ -f $DATA/$1.db ]] || return 0
    as_game /usr/bin/python3 -I -c 'import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=60)
print(db.execute("PRAGMA user_version").fetchone()[0])
db.close()' "$DATA/$1.db" 2>/dev/null || true
}

# record_formats FOLDER
record_formats() {
    local name
    for name in "${SAVES[@]}"; do format_of "$name" >"$1/$name.format"; done
}

# restore_file NAME FORMAT: the last rename does the swap, so a cut before it leaves the newer file in use.
restore_file() {
    local file=$DATA/$1.db old=$DATA/$1.format-$2.db number=1 aside part
    [[ -f $old ]] || return
    # A name that is already this file's is from a run that was cut.
    while aside=$DATA/$1.rolled-back-$number.db && [[ -e $aside && ! $aside -ef $file ]]; do ((number++)); done
    [[ -e $aside ]] || as_game ln -T "$file" "$aside" || return
    for part in "$DATA/$1"{.copy,}.db{-journal,-wal,-shm} "$DATA/$1.copy.db"; do
        [[ ! -e $part ]] || as_game mv -T "$part" "${part%.db*}.rolled-back-$number.db${part##*.db}" || return
    done
    sync "$DATA" && as_game mv -T "$old" "$file" && sync "$DATA" || return
    note "$1.db is back as it was before the upgrade. Anything played since is kept in $aside"
}

# Only where the format has risen since keep_previous. Otherwise an X.format-N.db is from an earlier upgrade.
restore_saves() {
    local name before now
    for name in "${SAVES[@]}"; do
        before=$(cat "$PREVIOUS/$name.format" 2>/dev/null) || continue
        now=$(format_of "$name")
        [[ -n $before && $now -gt $before ]] || continue
        restore_file "$name" "$before" ||
            note "$DATA/$name.db could not be put back to format $before, so the old game may not save to it."
    done
}
