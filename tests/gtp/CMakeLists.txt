twixt_add_tests(gtp SOURCES gtp_test.cpp)
add_dependencies(test-gtp twixt)
