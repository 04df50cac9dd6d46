drbc_test(train SOURCES train_test.cpp LIBRARIES drbc_train)
add_dependencies(train_test drbc_modules)
