twixt_add_tests(cli SOURCES answers_test.cpp input_test.cpp terminal_test.cpp)
target_compile_definitions(test-cli PRIVATE TWIXT_PROGRAM="$<TARGET_FILE:twixt>")
add_dependencies(test-cli twixt)
