cmake_minimum_required(VERSION 3.21)
project(twixt VERSION 0.1.0 DESCRIPTION "An exact solver for the board game TwixT" LANGUAGES C CXX)

option(TWIXT_PROGRAMS "Build the programs as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(TWIXT_INSTALL "Add the rules for cmake --install and cpack" ${PROJECT_IS_TOP_LEVEL})
option(TWIXT_TESTS "Build the tests, which need the programs" ${PROJECT_IS_TOP_LEVEL})
option(TWIXT_WERROR "Treat warnings as errors" OFF)
option(TWIXT_NATIVE "Use every instruction of this processor; the programs may not run on another" OFF)
set(TWIXT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${TWIXT_WERROR}>:-Werror>
                    $<$<BOOL:${TWIXT_NATIVE}>:-march=native>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside std::string and small_vector.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict> $<$<COMPILE_LANGUAGE:CXX>:-Wno-stringop-overread>)
  # With AVX, GCC 12 passes a structure by value only once to two calls of functions that it has found pure,
  # even if the first changes its copy. That gives wrong answers.
  add_compile_options(-fno-ipa-pure-const)
endif()
if(TWIXT_SANITIZE)
  add_compile_options(-fsanitize=${TWIXT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # These check every use of a pointer, which slows the build, and add little to the address sanitizer.
  add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TWIXT_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

add_subdirectory(solver)
add_subdirectory(tables)
if(TWIXT_PROGRAMS)
  add_subdirectory(tools)
endif()
if(TWIXT_INSTALL)
  add_subdirectory(tools/packaging)
endif()

if(TWIXT_TESTS AND TWIXT_PROGRAMS)
  enable_testing()
  add_subdirectory(tests)
endif()
