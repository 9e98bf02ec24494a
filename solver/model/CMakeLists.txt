target_sources(twixt_solver PRIVATE graph.cpp)
