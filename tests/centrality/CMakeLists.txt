drbc_test(centrality SOURCES exact_test.cpp sample_test.cpp LIBRARIES drbc_data)
