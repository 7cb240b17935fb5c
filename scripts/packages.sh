# Sourced by the other scripts, from the repository's root.

library_packages=(g++ cmake ninja-build libhwy-dev libtbb-dev libicu-dev libfmt-dev libcli11-dev
                  nlohmann-json3-dev libgmp-dev libeigen3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev python3-dev python3-venv ca-certificates)

# Installs those of the given Debian packages that are missing, and says so.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so the equivalents of these must be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Enters the virtual environment in .venv, with the given requirements files installed, and installs
# the package there. The same build, in build/python, has the C++ tests and benchmarks, and MPI
# where that is installed.
install_in_venv() {
  install_missing "${library_packages[@]}" "${test_packages[@]}"
  [[ -x .venv/bin/pip ]] || python3 -m venv .venv
  source .venv/bin/activate
  pip install --quiet "${@/#/--requirement=}"
  local mpi=OFF
  ! command -v mpicxx >/dev/null || mpi=ON
  echo "Building in build/python" >&2
  CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) pip install --quiet --no-build-isolation --no-deps . \
    --config-settings=build-dir=build/python \
    --config-settings=cmake.define.HANNAN_MPI=$mpi \
    --config-settings=cmake.define.HANNAN_TESTS=ON \
    --config-settings=cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON
  cp build/python/python/*.pyi python/hannan  # for mypy and editors
}
