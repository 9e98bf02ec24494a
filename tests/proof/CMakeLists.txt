twixt_add_tests(proof SOURCES certificate_test.cpp steps_test.cpp LIBRARIES twixt_checker)
