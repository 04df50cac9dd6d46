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
