drbc_library(centrality
  SOURCES
    alignment.cpp blocks.cpp contraction.cpp coverage.cpp estimate.cpp exact.cpp hierarchy.cpp hop_search.cpp lane_search.cpp length_search.cpp level_search.cpp openness.cpp probes.cpp probing.cpp
    sample.cpp search_forest.cpp source_order.cpp sweeper.cpp cuda/engine.cpp
  PUBLIC drbc_graph
  PRIVATE drbc_vector)

add_subdirectory(baselines)
if(DRBC_CUDA)
  add_subdirectory(cuda)
endif()
