// A rank that searches.
#pragma once

#include <functional>

#include "tools/mpi/channel.hpp"

namespace twixt::cluster {

// Does the coordinator's jobs until it says stop. Once `is_signalled`, asks it to.
void run_worker(Channel& channel, const std::function<bool()>& is_signalled);

}  // namespace twixt::cluster
