# What the scripts here share. Sourced, not run.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages JOB...: installs what packages.txt lists for these jobs and this machine lacks.
install_packages() {
    local job package present missing=() sudo=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the equals of build-aux/packages.txt yourself." >&2
        return
    fi
    # With what they provide: Node.js from its makers has npm inside, and conflicts with Debian's.
    present=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',\n' '  ') "
    while read -r job package; do
        [[ " $* " == *" $job "* ]] || continue
        [[ $present == *" $package "* ]] || missing+=("$package")
    done <"$root/build-aux/packages.txt"
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# configure NAME [MESON OPTION...]: sets up _build/NAME, once.
configure() {
    local folder=$root/_build/$1
    shift
    [[ -f $folder/build.ninja ]] || meson setup "$folder" "$root" "$@" >&2
}
