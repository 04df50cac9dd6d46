drbc_library(graph
  SOURCES buffer.cpp builder.cpp context.cpp graph.cpp module.cpp parallel.cpp progress_bar.cpp thread.cpp
  PUBLIC Boost::headers fmt::fmt Threads::Threads
  PRIVATE hwy::hwy_contrib ${CMAKE_DL_LIBS})
