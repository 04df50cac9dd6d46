drbc_test(graph SOURCES builder_test.cpp parallel_test.cpp LIBRARIES drbc_graph)
