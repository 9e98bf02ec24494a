target_sources(twixt_solver PRIVATE certificate.cpp lemma_codec.cpp)
