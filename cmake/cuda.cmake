# The target drbc_cuda, for the modules that hold kernels. They need nothing at run time but the
# driver. Each GPU from Ampere on gets machine code or compiles the last listed architecture.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 80-real 90)
endif()
if(NOT DEFINED CMAKE_CUDA_HOST_COMPILER)
  set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
endif()
enable_language(CUDA)

add_library(drbc_cuda INTERFACE)
target_compile_features(drbc_cuda INTERFACE cuda_std_20)
# With the first, kernels can call the constexpr functions that they share with the CPU.
target_compile_options(drbc_cuda INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;-Xcompiler=-Wall>")
