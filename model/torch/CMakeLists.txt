find_package(LibTorch REQUIRED)

drbc_library(torch_operations
  SOURCES cpu_layers.cpp graph_batch.cpp loss.cpp operations.cpp row_kinds.cpp torch_learner.cpp
  PUBLIC drbc_model LibTorch::LibTorch)

drbc_module(torch SOURCES module.cpp LIBRARIES drbc_torch_operations)
