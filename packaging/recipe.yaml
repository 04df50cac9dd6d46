# Packs what stage.sh built, so the run requirements follow the versions in pixi.toml.
package:
  name: drbc
  version: ${{ env.get("DRBC_VERSION") }}

build:
  script: cp -a "$RECIPE_DIR/../build/stage/conda/." "$PREFIX"
  # With no host environment there is nothing to check links against; the test below loads them.
  dynamic_linking:
    missing_dso_allowlist: ["**"]

requirements:
  run:
    - python 3.12.*
    - libstdcxx >=15
    - libtorch 2.13.*
    - fmt >=12.1,<13
    - libdeflate >=1.22,<2
    - libhwy 1.4.*
    - pugixml >=1.15,<2

tests:
  - script: python check.py drbc
    files:
      recipe: [check.py]

about:
  summary: Find the high-betweenness nodes of a graph with the DrBC graph neural network
  license: MIT
