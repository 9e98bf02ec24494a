// The only code that calls MPI. An MPI error, or the death of a rank, ends every rank.
#pragma once

#include "tools/mpi/channel.hpp"

namespace twixt::cluster {

// There can be one in the life of a process, used by the thread that made it.
class MpiChannel final : public Channel {
 public:
  MpiChannel();
  MpiChannel(const MpiChannel&) = delete;
  MpiChannel& operator=(const MpiChannel&) = delete;
  ~MpiChannel() override;

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int worker_count() const override { return size_ - 1; }
  void post(int to, Tag tag, Bytes bytes) override;
  void flush() override;
  std::optional<Message> receive(bool wait) override;

  [[noreturn]] static void abort(int exit_code);

 private:
  struct Sends;
  void forget_finished_sends();

  int rank_ = 0;
  int size_ = 1;
  int naps_ = 0;  // since the last message
  std::unique_ptr<Sends> sends_;
};

}  // namespace twixt::cluster
