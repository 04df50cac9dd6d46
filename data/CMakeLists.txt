# Compiles FILES into `target`, and defines `std::span<const TYPE> function()` to list what they
# define, in order. The file NAME.cpp of the type `Kind` must define `Kind NAME_kind()`.
function(drbc_registry target function)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "TYPE;NAMESPACE;HEADER" "FILES")
  string(TOLOWER ${arg_TYPE} suffix)
  set(declarations "")
  set(entries "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(GET file STEM name)
    string(APPEND declarations "${arg_TYPE} ${name}_${suffix}();\n")
    string(APPEND entries "      ${name}_${suffix}(),\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/registry.cpp.in ${function}.cpp @ONLY)
  target_sources(${target} PRIVATE ${arg_FILES} ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()

drbc_library(data
  SOURCES
    data_set.cpp exact_checkpoint.cpp exact_run.cpp fingerprint.cpp labels.cpp output_file.cpp
    settings.cpp team.cpp
  PUBLIC drbc_centrality drbc_formats nlohmann_json::nlohmann_json)

add_subdirectory(formats)
add_subdirectory(generators)
if(DRBC_MPI)
  add_subdirectory(mpi)
endif()
