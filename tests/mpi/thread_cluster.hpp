// A cluster whose workers are threads, so that everything but MPI itself runs under the sanitizers.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "solver/analysis/solve.hpp"
#include "tools/mpi/coordinator.hpp"
#include "tools/mpi/worker.hpp"

namespace twixt::testing {

class ThreadCluster {
 public:
  explicit ThreadCluster(int workers) {
    for (int rank = 0; rank <= workers; ++rank) ranks_.emplace_back(ranks_, rank);
    for (int rank = 1; rank <= workers; ++rank)
      threads_.emplace_back([this, rank] { cluster::run_worker(ranks_[rank], [] { return false; }); });
  }
  ThreadCluster(const ThreadCluster&) = delete;
  ThreadCluster& operator=(const ThreadCluster&) = delete;
  ~ThreadCluster() { cluster::stop_workers(ranks_[0]); }

  // Call it once.
  Solver solver(cluster::ClusterOptions options) {
    return cluster::coordinated_solver(ranks_[0], std::move(options));
  }

 private:
  class Rank final : public cluster::Channel {
   public:
    Rank(std::deque<Rank>& all, int rank) : all_(&all), rank_(rank) {}

    [[nodiscard]] int worker_count() const override { return static_cast<int>(all_->size()) - 1; }
    void flush() override {}

    void post(int to, cluster::Tag tag, Bytes bytes) override {
      Rank& other = (*all_)[to];
      const std::scoped_lock lock(other.lock_);
      other.inbox_.push_back({rank_, tag, *bytes});
      other.arrival_.notify_one();
    }

    std::optional<cluster::Message> receive(bool wait) override {
      std::unique_lock lock(lock_);
      if (wait && inbox_.empty()) arrival_.wait_for(lock, std::chrono::milliseconds(10));
      if (inbox_.empty()) return std::nullopt;
      cluster::Message message = std::move(inbox_.front());
      inbox_.pop_front();
      return message;
    }

   private:
    std::deque<Rank>* all_;
    int rank_;
    std::mutex lock_;
    std::condition_variable arrival_;
    std::deque<cluster::Message> inbox_;
  };

  std::deque<Rank> ranks_;
  std::vector<std::jthread> threads_;
};

}  // namespace twixt::testing
