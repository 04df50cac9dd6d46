drbc_library(data
  SOURCES output_file.cpp settings.cpp
  PUBLIC drbc_centrality nlohmann_json::nlohmann_json)

add_subdirectory(formats)
add_subdirectory(generators)
