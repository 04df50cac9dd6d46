#!/usr/bin/env bash
# The second half of `./run package`: makes dist/ from build/stage, and tries each package in a
# clean environment.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The wheel takes in every library but LibTorch, which comes with PyTorch.
auditwheel repair "$root"/build/stage/wheel/*.whl --exclude 'libtorch*' --exclude 'libc10*' -w made
python -m venv venv
venv/bin/pip install --quiet --no-index made/*.whl
venv/bin/python "$root/packaging/check.py" venv/bin/drbc

DRBC_VERSION=$(venv/bin/python -c 'import drbc; print(drbc.__version__)') \
  rattler-build build --recipe "$root/packaging/recipe.yaml" --output-dir conda --channel conda-forge

mkdir -p "$root/dist"
cp -v made/*.whl "$root/dist"
# With their indices, these make dist/ a channel. rattler-build leaves the package private.
cp -r --no-preserve=mode conda/linux-64 conda/noarch "$root/dist"
