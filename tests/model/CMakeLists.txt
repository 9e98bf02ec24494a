twixt_add_tests(model SOURCES network_test.cpp survey_test.cpp training_test.cpp LIBRARIES twixt_training)
