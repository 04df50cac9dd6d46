drbc_test(api SOURCES ranker_test.cpp LIBRARIES drbc::drbc GTest::gmock)
drbc_pytest(install test_install.py)
