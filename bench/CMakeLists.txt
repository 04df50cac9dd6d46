add_executable(drbc_stages stages.cpp)
drbc_configure(drbc_stages)
target_link_libraries(drbc_stages PRIVATE drbc_model)
