drbc_module(cuda_engine SOURCES module.cu LIBRARIES drbc_graph drbc_cuda)
