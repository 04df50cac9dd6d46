add_executable(drbc_stages stages.cpp traffic.cpp)
drbc_configure(drbc_stages)
target_link_libraries(drbc_stages PRIVATE drbc_model)

add_executable(drbc_ranker ranker.cpp)
drbc_configure(drbc_ranker)
target_link_libraries(drbc_ranker PRIVATE drbc::drbc)

add_executable(drbc_data_timer data_timer.cpp)
drbc_configure(drbc_data_timer)
target_link_libraries(drbc_data_timer PRIVATE drbc_data)
