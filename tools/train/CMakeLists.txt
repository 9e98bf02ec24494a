find_package(CLI11 REQUIRED)

# A tool for developers: `cmake --build build --target twixt-train`. The tests build the library.
add_library(twixt_training STATIC EXCLUDE_FROM_ALL examples.cpp float_network.cpp optimiser.cpp parameters.cpp
                                  self_play.cpp store.cpp training.cpp)
target_link_libraries(twixt_training PUBLIC twixt::solver fmt::fmt)
target_compile_options(twixt_training PRIVATE -ffp-contract=fast -fno-trapping-math -Wno-psabi)

add_executable(twixt-train EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(twixt-train PRIVATE twixt_training CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
