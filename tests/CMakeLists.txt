find_package(Catch2 REQUIRED)

add_library(twixt_test_support STATIC support/random_position.cpp)
target_link_libraries(twixt_test_support PUBLIC twixt::solver fmt::fmt Catch2::Catch2)
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(twixt_test_support PRIVATE support/catch_main.cpp)
else()
  target_link_libraries(twixt_test_support PUBLIC Catch2::Catch2WithMain)
endif()

# twixt_add_tests(NAME SOURCES files... [LIBRARIES targets...]) builds build/bin/test-NAME.
function(twixt_add_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test-${name} ${ARG_SOURCES})
  target_link_libraries(test-${name} PRIVATE twixt_test_support ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

add_subdirectory(game)
