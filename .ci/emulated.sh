# What .ci/windows and .ci/aarch64 share. Each builds a copy of the checkout with Clang for another platform,
# and runs that platform's own Python under an emulator. They need Python 3.11+, apt and micromamba.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "$0")/.."
version=3.11
scratch=$(mktemp -d)
prefix=$scratch/python
trap 'rm -rf "$scratch"' EXIT
# Bytecode is compiled once, for the modules that are used, and not again by each process that a test starts.
unset PYTHONDONTWRITEBYTECODE
step() { printf '\n== %s (%ds)\n' "$1" "$SECONDS"; }

install_tools() {
    step "Tools"
    if [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
    python3 -m venv "$scratch/host"
    # shellcheck source=/dev/null
    . "$scratch/host/bin/activate"
    pip install -q "setuptools>=77" "Cython>=3.3"
    mkdir "$scratch/lbfast"
    git ls-files -z | xargs -0 cp --parents -t "$scratch/lbfast"
    cd "$scratch/lbfast"
}

# Arguments: conda's name for the platform, its site-packages folder, and more arguments for pip.
install_python() {
    step "Python $version for $1, and the packages that the tests need"
    micromamba create -y -q -p "$prefix" --platform "$1" -c conda-forge "python=$version" >/dev/null
    python - >"$scratch/requirements.txt" <<'END'
import tomllib

project = tomllib.load(open("pyproject.toml", "rb"))["project"]
extras = [project["optional-dependencies"][name] for name in ("tour", "app", "bench")]
print(*sum(extras, project["dependencies"]), "hypothesis", "pytest-xdist", sep="\n")
END
    pip install -q --target "$2" --python-version "$version" --only-binary :all: -r "$scratch/requirements.txt" "${@:3}"
    realpath --relative-to "$2" . >"$2/lbfast.pth"
}

# Arguments: Clang's target, the suffix of a compiled module, flags for compiling, and flags for linking.
build() {
    step "Build for $1"
    ARCHFLAGS=$1 SETUPTOOLS_EXT_SUFFIX=$2 CC="clang --target=$1" CFLAGS="-DNDEBUG -fwrapv $3" \
        LDSHARED="clang --target=$1 -shared -fuse-ld=lld $4" python setup.py -q build_ext --inplace >/dev/null
}

# `emulated` is the caller's function that runs Python.
check() {
    step "The README's command"
    emulated -m lbfast solve ico mre gns apl | tee "$scratch/solved"
    grep -q "programs - silence" "$scratch/solved"
    step "Tests"
    emulated -m pytest -q --hypothesis-profile brief "$@"
}
