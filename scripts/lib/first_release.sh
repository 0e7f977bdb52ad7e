# shellcheck shell=bash
# Builds the program as it was first released, from this repository's history. Sourced after tools.sh.

FIRST_RELEASE=146010f8e5701775fd92fa2a7ec1973af90d79bb
FIRST_RELEASE_HOME=$TARGET/first-release

# Prints why it cannot be built in this copy of the project, and the cure. Prints nothing if it can.
first_release_obstacle() {
    if [[ -x $FIRST_RELEASE_HOME/bin/ludo-server ]]; then
        return
    elif ! have git || [[ ! -e $ROOT/.git ]]; then
        echo "this copy has no git history to build it from: run the tests in a git clone"
    elif [[ $(git -C "$ROOT" rev-parse --is-shallow-repository) == true ]]; then
        echo "this clone is shallow: run \`git fetch --unshallow\`"
    elif ! git -C "$ROOT" cat-file -e "$FIRST_RELEASE" 2>/dev/null; then
        echo "this repository lacks commit ${FIRST_RELEASE:0:7}: fetch it from the project's own"
    fi
}

# Exports FIRST_RELEASE_BIN, and builds that program unless an earlier run has.
need_first_release() {
    export FIRST_RELEASE_BIN=$FIRST_RELEASE_HOME/bin/ludo-server
    [[ ! -x $FIRST_RELEASE_BIN ]] || return 0
    say "Building the first release"
    # One target directory, so that dependencies are built once for both. By git URL and not from a copy of the
    # files, which cargo would take for today's package and not build again.
    cargo install --locked --debug --root "$FIRST_RELEASE_HOME" --target-dir "$TARGET" --rev "$FIRST_RELEASE" \
        --git "file://$(git -C "$ROOT" rev-parse --path-format=absolute --git-common-dir)" ludo-server
}
