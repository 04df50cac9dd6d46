# What `cmake --install` puts in a prefix. python/CMakeLists.txt adds the component "python".
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS drbc_program)
get_target_property(modules drbc_modules MODULES)
install(TARGETS ${modules} DESTINATION lib)
install(TARGETS drbc EXPORT drbc FILE_SET HEADERS)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/drbc)
install(EXPORT drbc FILE drbc-config.cmake NAMESPACE drbc:: DESTINATION ${package_folder})
write_basic_package_version_file(drbc-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/drbc-config-version.cmake DESTINATION ${package_folder})

add_custom_command(OUTPUT drbc.bash drbc.fish
  COMMAND drbc_program completion bash > drbc.bash
  COMMAND drbc_program completion fish > drbc.fish
  DEPENDS drbc_program)
add_custom_target(drbc_completions ALL DEPENDS drbc.bash drbc.fish)
install(FILES ${PROJECT_BINARY_DIR}/drbc.bash RENAME drbc
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/drbc.fish
  DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
