drbc_test(generators SOURCES data_set_test.cpp generate_test.cpp LIBRARIES drbc_data)
drbc_pytest(generate_command test_generate_command.py)
