target_sources(twixt PRIVATE verify_command.cpp)
