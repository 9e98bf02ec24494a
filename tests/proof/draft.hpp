// A certificate whose lemmas a test can write and change.
#pragma once

#include "solver/proof/certificate.hpp"

namespace twixt::testing {

struct Draft {
  Board board;
  Rules rules = Rules::Standard;
  std::vector<Statement> statements{};
  std::vector<Lemma> lemmas{};

  static Draft of(const Certificate& certificate) {
    return {certificate.board, certificate.rules, certificate.statements, certificate.lemmas.unpacked()};
  }

  [[nodiscard]] Certificate certificate() const {
    Certificate result{board, rules, statements};
    for (const Lemma& lemma : lemmas) result.lemmas.push_back(lemma);
    return result;
  }

  [[nodiscard]] std::string file() const { return encode_certificate(certificate()); }
};

}  // namespace twixt::testing
