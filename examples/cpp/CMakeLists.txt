cmake_minimum_required(VERSION 3.28)
project(bridge LANGUAGES CXX)

find_package(drbc 0.1 REQUIRED)

add_executable(bridge bridge.cpp)
target_link_libraries(bridge PRIVATE drbc::drbc)
