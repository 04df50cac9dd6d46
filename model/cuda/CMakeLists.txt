drbc_module(cuda_network SOURCES module.cu LIBRARIES drbc_graph drbc_cuda nlohmann_json::nlohmann_json)
