drbc_test(centrality SOURCES device_test.cpp exact_test.cpp sample_test.cpp LIBRARIES drbc_model)
add_dependencies(centrality_test drbc_modules)
