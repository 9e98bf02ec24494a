find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What any program needs to declare commands, read positions and print answers.
add_library(twixt_cli_frame STATIC command.cpp command_line.cpp describe.cpp flags.cpp input.cpp json.cpp output.cpp
                                   proof_file.cpp solver_flags.cpp work.cpp)
target_link_libraries(twixt_cli_frame PUBLIC twixt::solver fmt::fmt
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# The parser runs once, and optimising it would take longer than compiling all the rest.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0
                                                        COMPILE_DEFINITIONS TWIXT_VERSION="${PROJECT_VERSION}")

# The commands that twixt-mpi has too.
add_library(twixt_cli_solving STATIC must_play_report.cpp openings_command.cpp solve_command.cpp)
target_link_libraries(twixt_cli_solving PUBLIC twixt_cli_frame)

add_executable(twixt main.cpp commands.cpp)
target_link_libraries(twixt PRIVATE twixt_cli_solving)
target_sources(twixt PRIVATE checkpoint_command.cpp dump_command.cpp)
target_sources(twixt PRIVATE perft_command.cpp show_command.cpp)
target_sources(twixt PRIVATE analyze_command.cpp connect_command.cpp convert_command.cpp)
