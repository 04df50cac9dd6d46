drbc_test(generators SOURCES data_set_test.cpp generate_test.cpp LIBRARIES drbc_data)
