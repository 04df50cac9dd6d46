drbc_test(infer SOURCES metrics_test.cpp LIBRARIES drbc_infer)
