# The public library. Every other folder is linked into it and hidden, so users need none of the
# project's dependencies to build against it.
add_library(drbc SHARED ranker.cpp)
add_library(drbc::drbc ALIAS drbc)
drbc_configure(drbc)
target_sources(drbc PUBLIC FILE_SET HEADERS BASE_DIRS include
  FILES include/drbc/boost_graph.h include/drbc/drbc.h)
target_link_libraries(drbc PRIVATE drbc_infer)
target_link_options(drbc PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(drbc PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
