target_sources(twixt_solver PRIVATE atomic_file.cpp open_file.cpp seal.cpp)
