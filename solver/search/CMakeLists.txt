set(engines engine_1.cpp engine_2.cpp engine_3.cpp engine_9.cpp)
target_sources(twixt_solver PRIVATE keys.cpp lemma_shape.cpp prover.cpp ${engines})

# In one large unit the compiler runs out of its budget for inlining. Fused multiply-adds would make node
# counts depend on the processor.
set_source_files_properties(${engines} TARGET_DIRECTORY twixt_solver PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -ffp-contract=off)
