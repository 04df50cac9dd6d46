find_package(FastFloat REQUIRED)
find_package(libdeflate REQUIRED)
find_package(pugixml REQUIRED)

drbc_library(formats
  SOURCES
    # What the rest of the project calls.
    edge_list_writer.cpp input_file.cpp node_names.cpp read_graph.cpp scores.cpp text_file.cpp
    # What readers share.
    graph_draft.cpp gzip.cpp json_records.cpp length_parser.cpp name_remarks.cpp name_table.cpp
    numbering.cpp text.cpp xml.cpp
    # The layout of a delimited table.
    table/column_titles.cpp table/dialect.cpp table/edge_columns.cpp table/header.cpp
    table/rows.cpp table/size_line.cpp table/table.cpp
  PUBLIC drbc_graph
  PRIVATE
    FastFloat::fast_float libdeflate::libdeflate_shared
    pugixml::pugixml)

# The first that recognizes a file reads it. The last takes any file.
drbc_registry(drbc_formats all_formats
  TYPE Format NAMESPACE drbc::formats HEADER data/formats/format.h FILES
  readers/graphml.cpp
  readers/gexf.cpp
  readers/node_link_json.cpp
  readers/matrix_market.cpp
  readers/konect.cpp
  readers/pajek.cpp
  readers/dimacs.cpp
  readers/gml.cpp
  readers/metis.cpp
  readers/sif.cpp
  readers/edge_list.cpp
)
