cmake_minimum_required(VERSION 3.21)
project(example CXX)

find_package(twixt 0.1 REQUIRED)

add_executable(solve ../solve.cpp)
target_link_libraries(solve PRIVATE twixt::solver)

enable_language(C)
add_executable(probe ../probe_example.c)
target_link_libraries(probe PRIVATE twixt::probe)
