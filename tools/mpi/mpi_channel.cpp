#include "tools/mpi/mpi_channel.hpp"

#include <mpi.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <stdexcept>
#include <thread>

namespace twixt::cluster {
namespace {

// MPI's own waits spin, which would take a core from a search wherever ranks share cores.
void nap(int earlier_naps) {
  constexpr int kShortestMicroseconds = 50;
  constexpr int kNapsOfEachLength = 8;
  constexpr int kMostDoublings = 5;
  std::this_thread::sleep_for(std::chrono::microseconds(
      kShortestMicroseconds << std::min(earlier_naps / kNapsOfEachLength, kMostDoublings)));
}

bool is_finished(MPI_Request& request) {
  int finished = 0;
  MPI_Test(&request, &finished, MPI_STATUS_IGNORE);
  return finished != 0;
}

}  // namespace

struct MpiChannel::Sends {
  std::deque<std::pair<MPI_Request, Bytes>> under_way;
};

MpiChannel::MpiChannel() : sends_(std::make_unique<Sends>()) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

MpiChannel::~MpiChannel() {
  flush();
  MPI_Finalize();
}

void MpiChannel::abort(int exit_code) {
  MPI_Abort(MPI_COMM_WORLD, exit_code);
  std::_Exit(exit_code);
}

void MpiChannel::post(int to, Tag tag, Bytes bytes) {
  if (bytes->size() > std::size_t{std::numeric_limits<int>::max()})
    throw std::length_error("a message is too long");
  auto& [request, held] = sends_->under_way.emplace_back(MPI_REQUEST_NULL, std::move(bytes));
  MPI_Isend(held->data(), static_cast<int>(held->size()), MPI_BYTE, to, static_cast<int>(tag), MPI_COMM_WORLD,
            &request);
}

void MpiChannel::forget_finished_sends() {
  auto& sends = sends_->under_way;
  while (!sends.empty() && is_finished(sends.front().first)) sends.pop_front();
}

void MpiChannel::flush() {
  forget_finished_sends();
  for (int naps = 0; !sends_->under_way.empty(); forget_finished_sends()) nap(naps++);
}

std::optional<Message> MpiChannel::receive(bool wait) {
  constexpr int kManyNaps = 1000;
  forget_finished_sends();
  int has_come = 0;
  MPI_Message handle{};
  MPI_Status status{};
  // A probe that finds nothing is also what makes the library look at the network, hence a second one.
  for (int tries = 0; tries < 2 && has_come == 0; ++tries)
    MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &handle, &status);
  if (has_come == 0) {
    if (wait) nap(naps_ = std::min(naps_ + 1, kManyNaps));
    return std::nullopt;
  }
  naps_ = 0;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), std::string(size, '\0')};
  MPI_Request request{};
  MPI_Imrecv(message.bytes.data(), size, MPI_BYTE, &handle, &request);
  for (int naps = 0; !is_finished(request);) nap(naps++);
  return message;
}

}  // namespace twixt::cluster
