target_sources(twixt_solver PRIVATE decoder.cpp game.cpp input_error.cpp line_reader.cpp move_list.cpp move_text.cpp
                                    names.cpp position_line.cpp text.cpp)
