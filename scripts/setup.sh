# Sourced by the other scripts. `setup NAME [EXTRAS]` makes the virtual environment NAME if need be,
# installs this checkout into it whenever pyproject.toml has changed, and sets $root and $bin.

root=$(cd "$(dirname "$0")/.." && pwd)

setup() {
    bin=$root/$1/bin
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$root/$1/installed" 2>/dev/null)" = "$wanted" ] && [ -x "$bin/python" ] && return

    for python in python3 python3.14 python3.13 python3.12 python3.11 python ''; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    if [ -z "$python" ]; then
        echo "spitnet needs Python 3.11 or later. Install it, and try again." >&2
        exit 1
    fi
    echo "Setting up $1 (first run only)..." >&2
    "$python" -m venv --clear "$root/$1" >&2
    "$bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${2:+[$2]}" >&2
    echo "$wanted" >"$root/$1/installed"
}
