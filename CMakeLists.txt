cmake_minimum_required(VERSION 3.28)
project(drbc VERSION 0.1.0 LANGUAGES CXX)

option(DRBC_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DRBC_CUDA "Build the CUDA kernels" OFF)
option(DRBC_MPI "Build the MPI module, if MPI is found" ON)
option(DRBC_FUZZ "Build the libFuzzer targets, with sanitizers" OFF)
option(DRBC_PYTHON "Build the Python package, and the tests written in Python" ${DRBC_TESTS})

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(cmake/targets.cmake)
if(DRBC_CUDA)
  include(cmake/cuda.cmake)
endif()

# GoogleTest sets this too, which would change every compile command on the second configure.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(Boost 1.85 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy 1.4 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# For code on Highway. The baseline, AVX2 and AVX-512 are built, or NEON on Arm: the targets between
# them gain little, and vectors of unknown length cannot be kept in arrays.
add_library(drbc_vector INTERFACE)
target_link_libraries(drbc_vector INTERFACE hwy::hwy)
target_compile_definitions(drbc_vector INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE)")
target_compile_options(drbc_vector INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math>")

# Each folder uses only those above it.
add_subdirectory(graph)
add_subdirectory(centrality)
add_subdirectory(data)
add_subdirectory(model)
add_subdirectory(infer)
add_subdirectory(train)
add_subdirectory(report)
add_subdirectory(experiments)
add_subdirectory(cli)
add_subdirectory(api)
if(DRBC_PYTHON)
  find_package(Python 3.11 REQUIRED
    COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
  add_subdirectory(python)
endif()
include(cmake/install.cmake)

if(DRBC_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(DRBC_FUZZ)
  add_subdirectory(fuzz)
endif()
