find_package(libdeflate REQUIRED)

drbc_library(model
  SOURCES
    aggregation.cpp architecture.cpp device.cpp features.cpp guidance.cpp layout.cpp model.cpp
    model_file.cpp predict.cpp tensor_file.cpp torch_module.cpp cuda/network.cpp
    kernels/aggregate.cpp kernels/gru.cpp kernels/product.cpp kernels/rows.cpp
  PUBLIC drbc_data
  PRIVATE drbc_vector libdeflate::libdeflate_shared)

# The first is the default.
drbc_registry(drbc_model aggregators TYPE Aggregator NAMESPACE drbc HEADER model/aggregator.h FILES
  aggregators/gcn.cpp
  aggregators/sum.cpp
  aggregators/mean.cpp
)

file(GLOB shipped_weights CONFIGURE_DEPENDS weights/*.safetensors)
drbc_embed(drbc_model shipped_models ${shipped_weights})

add_subdirectory(torch)
if(DRBC_CUDA)
  add_subdirectory(cuda)
endif()
