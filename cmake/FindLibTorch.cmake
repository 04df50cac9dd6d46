# Finds LibTorch from conda-forge or pip, as the target LibTorch::LibTorch. PyTorch's own package
# file also wants Protobuf and a matching CUDA toolkit, and changes the whole project's flags.
find_path(LibTorch_INCLUDE_DIR ATen/ops/_fused_adam.h)
find_library(LibTorch_LIBRARY torch_cpu)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibTorch REQUIRED_VARS LibTorch_LIBRARY LibTorch_INCLUDE_DIR)

if(LibTorch_FOUND AND NOT TARGET LibTorch::LibTorch)
  cmake_path(GET LibTorch_LIBRARY PARENT_PATH folder)
  add_library(LibTorch::LibTorch INTERFACE IMPORTED)
  target_include_directories(LibTorch::LibTorch INTERFACE ${LibTorch_INCLUDE_DIR})
  # libtorch has no symbols of its own; loading it brings in the CUDA back end where there is one.
  target_link_options(LibTorch::LibTorch INTERFACE LINKER:--no-as-needed)
  target_link_libraries(LibTorch::LibTorch INTERFACE
    ${folder}/libtorch.so ${LibTorch_LIBRARY} ${folder}/libc10.so)
endif()
