# The checker must not link the solver or see its headers: a fault in one cannot then hide in the other.
add_library(twixt_checker STATIC check.cpp steps.cpp)
target_link_libraries(twixt_checker PRIVATE PkgConfig::xxhash PkgConfig::zstd)

add_executable(twixt-check main.cpp)
target_link_libraries(twixt-check PRIVATE twixt_checker)
