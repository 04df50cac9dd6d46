#!/usr/bin/env bash
# Builds, tests and benchmarks drbc on a GPU host that has no network and no pixi. The host needs
# nvcc, g++, CMake, ninja, and a Python with PyTorch for CUDA and PyTorch Geometric.
#
#   ./run bench/gpu_host.sh pack ARCHIVE     where there is a network: packs the other libraries
#   bench/gpu_host.sh run ARCHIVE [PART...]  on the host: `build`, then the tests, then bench/gpu.py
#   bench/gpu_host.sh build ARCHIVE          on the host: builds in build-gpu/
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build-gpu

pack() {
  local archive
  archive=$(realpath "$1")
  cd "$CONDA_PREFIX"
  tar -czf "$archive" \
    include/{boost,CLI,fast_float,fmt,gmock,gtest,hwy,nlohmann,libdeflate.h,pugi*.hpp} \
    lib/lib{deflate,fmt,gmock,gtest,hwy,pugixml}* \
    lib/cmake/{Boost-*,boost_headers-*,fmt,GTest,hwy,libdeflate,pugixml} \
    share/cmake/{CLI11,FastFloat,nlohmann_json}
}

build() {
  mkdir -p "$build/libraries"
  tar -xzf "$1" -C "$build/libraries"
  local torch
  torch=$(python3 -c 'from importlib.util import find_spec; print(find_spec("torch").origin)')
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_PREFIX_PATH="$build/libraries;$(dirname "$torch")" \
    -DDRBC_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=native -DDRBC_PYTHON=OFF
  cmake --build "$build" -- --quiet -k0
}

run() {
  build "$1"
  ctest --test-dir "$build" --parallel 8 --output-on-failure --tests-regex cuda
  cd "$root"
  DRBC=$build/bin/drbc python3 -m bench gpu "${@:2}"
}

case ${1:-}:${2:+given} in
  pack:given | build:given | run:given) "$@" ;;
  *) sed -n 's/^#   /usage: /p' "${BASH_SOURCE[0]}" >&2 && exit 2 ;;
esac
