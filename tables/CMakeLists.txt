add_library(twixt_tables STATIC
  # Positions as bits, and their numbering
  arena.cpp groups.cpp history.cpp image.cpp index.cpp
  # Records and files
  block.cpp entry_list.cpp file_reader.cpp file_writer.cpp header.cpp keys.cpp tree.cpp tree_growth.cpp
  # Reading
  table.cpp table_set.cpp
  # Building and walking
  build.cpp census.cpp estimate.cpp opening.cpp pipeline.cpp plan.cpp reach.cpp slice_solver.cpp verify.cpp
  walk.cpp work_folder.cpp)
add_library(twixt::tables ALIAS twixt_tables)
target_link_libraries(twixt_tables PUBLIC twixt::solver PRIVATE fmt::fmt PkgConfig::xxhash PkgConfig::zstd)

# The C interface. Its users include <twixt_probe.h>.
add_library(twixt_probe STATIC twixt_probe.cpp)
add_library(twixt::probe ALIAS twixt_probe)
target_include_directories(twixt_probe INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(twixt_probe PRIVATE twixt_tables)

add_executable(twixt-probe-example probe_example.c)
set_target_properties(twixt-probe-example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(twixt-probe-example PRIVATE twixt_probe)
