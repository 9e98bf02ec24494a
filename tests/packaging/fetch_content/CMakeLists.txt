cmake_minimum_required(VERSION 3.21)
project(example CXX)

include(FetchContent)
FetchContent_Declare(twixt GIT_REPOSITORY ${TWIXT_URL} GIT_TAG ${TWIXT_COMMIT})
FetchContent_MakeAvailable(twixt)

add_executable(solve ../solve.cpp)
target_link_libraries(solve PRIVATE twixt::solver)
