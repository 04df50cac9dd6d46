add_executable(drbc_stages stages.cpp)
drbc_configure(drbc_stages)
target_link_libraries(drbc_stages PRIVATE drbc_model)

add_executable(drbc_ranker ranker.cpp)
drbc_configure(drbc_ranker)
target_link_libraries(drbc_ranker PRIVATE drbc::drbc)
