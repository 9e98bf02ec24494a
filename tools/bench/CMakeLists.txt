target_sources(twixt PRIVATE bench_command.cpp measure.cpp suites.cpp table_bench.cpp)
