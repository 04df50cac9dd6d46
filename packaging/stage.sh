#!/usr/bin/env bash
# The first half of `./run package`: lays out the files of both packages in build/stage.
set -euo pipefail
stage=build/stage
rm -rf $stage

cmake --install build --prefix $stage/conda --strip
cmake --install build --prefix $stage/conda --strip --component python

# A wheel meets whatever libstdc++ the system has, which may be older than our compiler's, so it
# carries its own. Only the link flags differ from build/, so ccache has every object file.
CXX=c++ LDFLAGS="-static-libstdc++ -Wl,--exclude-libs,ALL" \
  python -m pip wheel . --no-deps --no-build-isolation --wheel-dir $stage/wheel \
  -Cbuild-dir=build-wheel -Ccmake.args=--preset=release
