find_package(CLI11 2.4 REQUIRED)

add_executable(drbc_program
  console.cpp interrupt.cpp main.cpp options.cpp parser.cpp shared_options.cpp
  # One file for each command.
  completion.cpp
  evaluate.cpp
  generate.cpp
  rank.cpp
  reproduce.cpp
  stats.cpp
  train.cpp
)
drbc_configure(drbc_program)
target_link_libraries(drbc_program PRIVATE
  drbc_data
  drbc_experiments
  drbc_infer
  drbc_report
  drbc_train
  CLI11::CLI11)
set_target_properties(drbc_program PROPERTIES OUTPUT_NAME drbc)
# The parser runs once, and is slow to compile with full optimisation.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS DRBC_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O1)
