target_sources(twixt_solver PRIVATE reference.cpp)
