twixt_add_tests(analysis SOURCES local_test.cpp review_test.cpp solve_test.cpp)
