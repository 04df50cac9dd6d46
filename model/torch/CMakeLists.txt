find_package(LibTorch REQUIRED)

drbc_library(torch_operations
  SOURCES graph_batch.cpp loss.cpp operations.cpp torch_learner.cpp
  PUBLIC drbc_model LibTorch::LibTorch)

add_library(drbc_torch MODULE module.cpp)
drbc_configure(drbc_torch)
target_link_libraries(drbc_torch PRIVATE drbc_torch_operations)
set_target_properties(drbc_torch PROPERTIES CXX_VISIBILITY_PRESET hidden)
