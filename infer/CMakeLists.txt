drbc_library(infer
  SOURCES metrics.cpp order.cpp printable.cpp
  PUBLIC drbc_graph
  PRIVATE hwy::hwy_contrib)
