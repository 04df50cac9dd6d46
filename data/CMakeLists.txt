drbc_library(data
  SOURCES data_set.cpp fingerprint.cpp labels.cpp output_file.cpp settings.cpp
  PUBLIC drbc_centrality drbc_formats nlohmann_json::nlohmann_json)

add_subdirectory(formats)
add_subdirectory(generators)
