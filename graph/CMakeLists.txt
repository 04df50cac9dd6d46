drbc_library(graph
  SOURCES buffer.cpp builder.cpp context.cpp graph.cpp parallel.cpp
  PUBLIC Boost::headers fmt::fmt Threads::Threads)
