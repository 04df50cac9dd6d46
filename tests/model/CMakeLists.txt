drbc_test(model SOURCES model_file_test.cpp predict_test.cpp LIBRARIES drbc_infer drbc_model)
drbc_test(network SOURCES network_test.cpp LIBRARIES drbc_torch_operations)
add_dependencies(model_test drbc_modules)
add_dependencies(network_test drbc_modules)
