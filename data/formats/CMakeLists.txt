find_package(FastFloat REQUIRED)
find_package(libdeflate REQUIRED)
find_package(pugixml REQUIRED)

drbc_library(formats
  SOURCES
    # What the rest of the project calls.
    edge_list_writer.cpp input_file.cpp node_names.cpp read_graph.cpp scores.cpp
    # What readers share.
    graph_draft.cpp gzip.cpp json_records.cpp length_parser.cpp lookalikes.cpp name_table.cpp
    text.cpp xml.cpp
    # The layout of a delimited table.
    table/column_titles.cpp table/dialect.cpp table/edge_columns.cpp table/header.cpp
    table/rows.cpp table/size_line.cpp table/table.cpp
    # One file for each format.
    readers/dimacs.cpp readers/edge_list.cpp readers/gexf.cpp readers/gml.cpp readers/graphml.cpp
    readers/konect.cpp readers/matrix_market.cpp readers/metis.cpp readers/node_link_json.cpp
    readers/pajek.cpp readers/sif.cpp
  PUBLIC drbc_graph
  PRIVATE
    FastFloat::fast_float libdeflate::libdeflate_shared nlohmann_json::nlohmann_json
    pugixml::pugixml)
