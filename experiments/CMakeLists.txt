drbc_library(experiments
  SOURCES cost.cpp experiment.cpp projection.cpp reproduce.cpp results_page.cpp runner.cpp
  PUBLIC drbc_report drbc_train)
# This code only directs the work, and JSON is slow to compile with full optimisation.
target_compile_options(drbc_experiments PRIVATE -O1)

# In the order in which they run.
set(shipped size training-size family real embeddings sweeps ablations)
list(TRANSFORM shipped REPLACE ".+" "${PROJECT_SOURCE_DIR}/configs/experiments/\\0.json")
drbc_embed(drbc_experiments shipped_experiments ${shipped})
