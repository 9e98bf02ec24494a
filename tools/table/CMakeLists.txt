target_sources(twixt PRIVATE table_command.cpp)
target_sources(twixt_cli_frame PRIVATE tables_flag.cpp)
