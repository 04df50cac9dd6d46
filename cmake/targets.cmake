# The settings that every target of the project shares.
function(drbc_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF)
endfunction()

# A folder's static library: drbc_library(name SOURCES ... PUBLIC ... PRIVATE ...).
function(drbc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(drbc_${name} STATIC ${arg_SOURCES})
  drbc_configure(drbc_${name})
  target_link_libraries(drbc_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(drbc_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endfunction()

# A library for graph/module.h to load: drbc_module(name SOURCES ... LIBRARIES ...). The target
# drbc_modules depends on each, and lists them in its property MODULES.
add_custom_target(drbc_modules)
function(drbc_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(drbc_${name} MODULE ${arg_SOURCES})
  drbc_configure(drbc_${name})
  target_link_libraries(drbc_${name} PRIVATE ${arg_LIBRARIES})
  set_target_properties(drbc_${name} PROPERTIES
    CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
  add_dependencies(drbc_modules drbc_${name})
  set_property(TARGET drbc_modules APPEND PROPERTY MODULES drbc_${name})
endfunction()

# Compiles files into `target`, so that no copy of the program has to find them on disk. Defines
# `std::span<const Resource> drbc::<function>()`, where a resource's name is its file's stem.
function(drbc_embed target function)
  set(assembly "")
  set(symbols "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM name)
    string(MAKE_C_IDENTIFIER "drbc_${function}_${name}" symbol)
    string(APPEND assembly "${symbol}: .incbin \"${file}\"\n${symbol}_end:\n")
    # The hash lets a compiler cache see a change in the file.
    file(SHA1 ${file} hash)
    string(APPEND assembly ".ident \"${hash}\"\n")
    string(APPEND symbols "extern const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      Resource{\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${function}.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
