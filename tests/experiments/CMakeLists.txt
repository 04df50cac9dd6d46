drbc_test(projection SOURCES projection_test.cpp LIBRARIES drbc_experiments)
drbc_pytest(reproduce test_reproduce.py)
