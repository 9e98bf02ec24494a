target_sources(twixt PRIVATE bench_command.cpp)
