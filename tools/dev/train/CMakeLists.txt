# For developers: `cmake --build build --target training` builds what train.py runs and loads.
add_library(twixt_training STATIC EXCLUDE_FROM_ALL example.cpp recorder.cpp replay.cpp self_play.cpp)
target_link_libraries(twixt_training PUBLIC twixt::solver)
set_target_properties(twixt_training PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_executable(twixt-self-play EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(twixt-self-play PRIVATE twixt_training)

add_library(twixt-train-native MODULE EXCLUDE_FROM_ALL native.cpp)
target_link_libraries(twixt-train-native PRIVATE twixt_training)
target_compile_options(twixt-train-native PRIVATE -Wno-psabi)
set_target_properties(twixt-train-native PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_custom_target(training DEPENDS twixt-self-play twixt-train-native)
