target_sources(twixt_solver PRIVATE certify.cpp distance.cpp distinct_moves.cpp engines.cpp inquiry.cpp main_line.cpp solve.cpp
                                    stored_move.cpp survey.cpp task.cpp)
target_sources(twixt_solver PRIVATE connection.cpp must_play.cpp review.cpp)
