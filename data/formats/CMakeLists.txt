find_package(FastFloat REQUIRED)
find_package(libdeflate REQUIRED)

drbc_library(formats
  SOURCES
    column_titles.cpp dialect.cpp edge_columns.cpp edge_list.cpp edge_list_writer.cpp
    graph_draft.cpp gzip.cpp header.cpp input_file.cpp json_records.cpp length_parser.cpp
    name_table.cpp node_names.cpp read_graph.cpp rows.cpp scores.cpp size_line.cpp table.cpp
    text.cpp
  PUBLIC drbc_graph
  PRIVATE FastFloat::fast_float libdeflate::libdeflate_shared nlohmann_json::nlohmann_json)
