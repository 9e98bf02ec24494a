twixt_add_tests(search SOURCES agreement_test.cpp cases_test.cpp experience_test.cpp index_test.cpp prover_test.cpp)
