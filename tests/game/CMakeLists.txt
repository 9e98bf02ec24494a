twixt_add_tests(game SOURCES bit_position_test.cpp rules_test.cpp)
