target_sources(twixt_solver PRIVATE decoder.cpp diagram.cpp game.cpp input_error.cpp line_reader.cpp marks.cpp move_list.cpp move_text.cpp
                                    names.cpp position_line.cpp svg.cpp text.cpp)
