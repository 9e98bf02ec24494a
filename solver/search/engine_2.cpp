#include "solver/search/words_engine.hpp"

namespace twixt::search {

template std::unique_ptr<Prover::Engine> make_engine<2>(const Board&, Rules, const ProverOptions&);

}  // namespace twixt::search
