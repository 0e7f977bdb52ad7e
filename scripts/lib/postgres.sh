# shellcheck shell=bash
# Finds or installs PostgreSQL, and runs a throw-away one. Sourced after tools.sh.

# The server looks here too (src/private_db/programs.rs).
OWN_POSTGRES=$HOME/.local/share/ludo-server-postgresql

# Prints the directory in which a file really lies, behind any links.
real_directory() (
    file=$1
    while cd -P "$(dirname "$file")" >/dev/null && [[ -L ${file##*/} ]]; do
        file=$(readlink "${file##*/}")
    done
    pwd -P
)

# Prints the directory that holds PostgreSQL's programs.
postgres_bin() {
    local dirs dir
    if [[ -n ${LUDO_PG_BIN:-} ]]; then
        dirs=$LUDO_PG_BIN
    else
        dirs=$(
            tr : '\n' <<<"$PATH"
            printf '%s\n' /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /usr/lib/postgresql?*/bin /usr/libexec/postgresql* \
                {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin \
                /Applications/Postgres.app/Contents/Versions/*/bin | sort -rV
            printf '%s\n' /usr/local/pgsql/bin "$OWN_POSTGRES/bin"
        )
    fi
    while IFS= read -r dir; do
        if [[ -x $dir/postgres && -x $dir/initdb ]]; then
            # A directory of links may lack the other programs.
            real_directory "$dir/postgres"
            return
        fi
    done <<<"$dirs"
    return 1
}

# Debian's package would also start a database of its own, on port 5432 and at every boot. Nobody asked for that.
apt_install_postgres() {
    local settings=/etc/postgresql-common/createcluster.d/ludo-server.conf status=0
    apt_install postgresql-common || return 1
    as_root mkdir -p "${settings%/*}"
    as_root sh -c "echo 'create_main_cluster = false' >$settings"
    apt_install postgresql || status=$?
    as_root rm -f "$settings"
    return "$status"
}

need_postgres() {
    postgres_bin >/dev/null && return
    [[ -z ${LUDO_PG_BIN:-} ]] || fail "LUDO_PG_BIN ($LUDO_PG_BIN) does not hold postgres and initdb"
    # Ask for a password only when nothing else will do.
    if [[ $EUID != 0 ]]; then
        brew_install postgresql@17 || conda_install "$OWN_POSTGRES" postgresql || true
    fi
    postgres_bin >/dev/null || apt_install_postgres || dnf_install postgresql-server postgresql-contrib ||
        conda_install "$OWN_POSTGRES" postgresql || true
    postgres_bin >/dev/null ||
        fail "could not install PostgreSQL: install it and set LUDO_PG_BIN to its programs, or set DATABASE_URL"
}

# PostgreSQL refuses to run as root.
as_database_user() {
    if [[ $EUID == 0 ]]; then
        have setpriv || fail "run this as a normal user: root needs Linux's setpriv to start PostgreSQL"
        (cd / && setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@") # Linux only
    else
        "$@"
    fi
}

# Starts a PostgreSQL that lasts until the script exits. Exports TEST_DATABASE_URL (a superuser) and LUDO_PG_BIN.
start_test_postgres() {
    need_postgres
    LUDO_PG_BIN=$(postgres_bin)
    export LUDO_PG_BIN
    as_database_user test -x "$LUDO_PG_BIN/postgres" ||
        fail "as root, the tests need a PostgreSQL that every user can run, unlike $LUDO_PG_BIN: set LUDO_PG_BIN"

    TEST_POSTGRES=$(mktemp -d /tmp/ludo-test-postgres.XXXXXX)
    trap stop_test_postgres EXIT
    trap 'exit 130' INT
    trap 'exit 143' TERM HUP
    local password port attempt
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    echo "$password" >"$TEST_POSTGRES/password"
    [[ $EUID != 0 ]] || chown -R nobody "$TEST_POSTGRES"
    # Not SCRAM: an unoptimised client spends most of a connection's time on it. The TLS tests cover it.
    as_database_user "$LUDO_PG_BIN/initdb" --pgdata="$TEST_POSTGRES/data" --username=postgres --encoding=UTF8 \
        --locale=C --auth=password --pwfile="$TEST_POSTGRES/password" --no-sync >/dev/null

    # Binding is the only sure test of a port. These lie below the range that the system hands out.
    for attempt in 1 2 3 4 5; do
        port=$((20000 + RANDOM % 10000))
        if as_database_user env LC_ALL=C "$LUDO_PG_BIN/pg_ctl" start --silent --wait --pgdata="$TEST_POSTGRES/data" \
            --log="$TEST_POSTGRES/log" \
            -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=400"; then
            export TEST_DATABASE_URL=postgres://postgres:$password@127.0.0.1:$port/postgres
            return
        fi
    done
    cat "$TEST_POSTGRES/log" >&2
    fail "PostgreSQL did not start in $attempt attempts"
}

stop_test_postgres() {
    if [[ -f $TEST_POSTGRES/data/postmaster.pid ]]; then
        as_database_user "$LUDO_PG_BIN/pg_ctl" stop --silent --mode=immediate --pgdata="$TEST_POSTGRES/data" || true
    fi
    rm -rf "$TEST_POSTGRES"
}
