target_sources(
  twixt_solver
  PRIVATE decoder.cpp diagram.cpp game.cpp input_error.cpp line_reader.cpp list_file.cpp marks.cpp move_list.cpp
          move_text.cpp names.cpp position_line.cpp record.cpp sgf_reader.cpp sgf_tree.cpp sgf_writer.cpp svg.cpp
          t1_file.cpp text.cpp)
