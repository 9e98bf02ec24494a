target_sources(twixt PRIVATE serve_command.cpp)
