// A certificate as text, one line for each part. docs/certificates.md has an example.
#pragma once

#include "solver/proof/certificate.hpp"

namespace twixt {

// "statement 6x6 pp c3 is white by 41"
std::string statement_text(const Statement& statement);

// "41 white joins top bottom; move c3 from 40; not-losers b1 c3; not-winners c3"
std::string lemma_text(std::size_t number, const Lemma& lemma);

}  // namespace twixt
