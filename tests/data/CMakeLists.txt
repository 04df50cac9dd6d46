drbc_test(data SOURCES output_file_test.cpp LIBRARIES drbc_data)
