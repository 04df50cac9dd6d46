execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.12 CONFIG REQUIRED)

nanobind_add_module(drbc_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS
  binding/graphs.cpp binding/job.cpp binding/module.cpp binding/packing.cpp)
drbc_configure(drbc_python)
target_compile_definitions(drbc_python PRIVATE DRBC_VERSION="${PROJECT_VERSION}")
target_link_libraries(drbc_python PRIVATE drbc_infer drbc_train)
target_link_options(drbc_python PRIVATE LINKER:--exclude-libs,ALL)

# build/python works as a site folder, whose links keep the Python files live. The link `python`
# leads the benchmarks to the interpreter that it is built for.
set(site ${CMAKE_CURRENT_BINARY_DIR})
set(metadata ${site}/drbc-${PROJECT_VERSION}.dist-info)
set_target_properties(drbc_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${site}/drbc)
file(MAKE_DIRECTORY ${site}/drbc)
foreach(name __init__.py __main__.py _backend.py _convert.py _core.pyi _graph.py _job.py _scores.py
             _train.py py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/drbc/${name} ${site}/drbc/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${Python_EXECUTABLE} ${site}/python SYMBOLIC)
file(CREATE_LINK ../../bin/drbc ${site}/drbc/drbc SYMBOLIC)
get_target_property(modules drbc_modules MODULES)
foreach(module IN LISTS modules)
  file(CREATE_LINK ../../lib/lib${module}.so ${site}/drbc/lib${module}.so SYMBOLIC)
endforeach()
file(WRITE ${metadata}/METADATA "Metadata-Version: 2.1\nName: drbc\nVersion: ${PROJECT_VERSION}\n")
file(WRITE ${metadata}/entry_points.txt "[networkx.backends]\ndrbc = drbc._backend\n")

# The package carries the program and the modules, which are looked for beside their caller.
if(SKBUILD)
  set(destination .)
  # Where pip puts PyTorch's LibTorch.
  set_target_properties(drbc_torch PROPERTIES INSTALL_RPATH $ORIGIN/../torch/lib)
else()
  set(destination lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
  install(DIRECTORY ${metadata} DESTINATION ${destination} COMPONENT python EXCLUDE_FROM_ALL)
endif()
install(DIRECTORY drbc DESTINATION ${destination} COMPONENT python EXCLUDE_FROM_ALL
  PATTERN __pycache__ EXCLUDE)
install(TARGETS drbc_python drbc_program ${modules} DESTINATION ${destination}/drbc
  COMPONENT python EXCLUDE_FROM_ALL)
