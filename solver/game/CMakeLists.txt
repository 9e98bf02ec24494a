target_sources(twixt_solver PRIVATE board.cpp link_choices.cpp perft.cpp position.cpp symmetry.cpp types.cpp)
