drbc_library(centrality
  SOURCES exact.cpp
  PUBLIC drbc_graph
  PRIVATE hwy::hwy)

add_subdirectory(baselines)
