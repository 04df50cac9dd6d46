find_package(libdeflate REQUIRED)

drbc_test(formats
  SOURCES edge_list_test.cpp files_test.cpp readers_test.cpp
  LIBRARIES drbc_formats libdeflate::libdeflate_shared)
target_compile_definitions(formats_test PRIVATE DRBC_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
