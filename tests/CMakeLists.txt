find_package(GTest REQUIRED)
include(GoogleTest)

add_library(drbc_test_support STATIC support/graphs.cpp support/reference.cpp)
drbc_configure(drbc_test_support)
target_link_libraries(drbc_test_support PUBLIC drbc_graph drbc_vector GTest::gtest GTest::gtest_main)

# One test program: drbc_test(name SOURCES ... LIBRARIES ...).
function(drbc_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  drbc_configure(${name}_test)
  # The code under test is optimised; optimising the tests too only slows the build.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE drbc_test_support ${arg_LIBRARIES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# One file of tests in Python: drbc_pytest(name FILE).
function(drbc_pytest name file)
  if(DRBC_PYTHON)
    add_test(NAME ${name} COMMAND Python::Interpreter -m pytest ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT DRBC_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
  endif()
endfunction()

add_subdirectory(graph)
add_subdirectory(centrality)
add_subdirectory(baselines)
add_subdirectory(data)
add_subdirectory(formats)
add_subdirectory(generators)
add_subdirectory(model)
add_subdirectory(infer)
add_subdirectory(train)
add_subdirectory(cli)
add_subdirectory(api)
add_subdirectory(python)
