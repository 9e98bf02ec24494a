target_sources(twixt_solver PRIVATE certificate.cpp certificate_text.cpp lemma_codec.cpp)
