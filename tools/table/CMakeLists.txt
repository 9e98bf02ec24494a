target_sources(twixt PRIVATE table_build.cpp table_command.cpp table_export.cpp table_info.cpp table_probe.cpp
                             table_work.cpp)
target_sources(twixt_cli_frame PRIVATE tables_flag.cpp)
target_link_libraries(twixt_cli_frame PUBLIC twixt::tables)
