drbc_test(generators SOURCES generate_test.cpp LIBRARIES drbc_data)
