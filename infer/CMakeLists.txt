drbc_library(infer
  SOURCES metrics.cpp order.cpp
  PUBLIC drbc_graph
  PRIVATE hwy::hwy_contrib)
