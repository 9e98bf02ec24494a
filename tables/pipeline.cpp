#include "tables/pipeline.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "tables/errors.hpp"

namespace twixt::tables {
namespace {

class Pipeline {
 public:
  Pipeline(std::size_t tasks, std::size_t threads) : tasks_(tasks), window_(4 * threads) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() {
    {
      const std::scoped_lock lock(mutex_);
      tasks_ = 0;
    }
    has_room_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void start_thread(const std::function<Worker()>& make_worker) {
    threads_.emplace_back([this, &make_worker] {
      try {
        work(make_worker());
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        has_result_.notify_one();
      }
    });
  }

  // Empty if the next result is not there soon.
  Finish take() {
    std::unique_lock lock(mutex_);
    has_result_.wait_for(lock, std::chrono::milliseconds(100),
                         [&] { return failure_ || results_.contains(taken_); });
    if (failure_) std::rethrow_exception(failure_);
    auto result = results_.extract(taken_);
    if (!result) return {};
    ++taken_;
    has_room_.notify_all();
    return std::move(result.mapped());
  }

 private:
  void work(const Worker& worker) {
    for (std::unique_lock lock(mutex_);;) {
      has_room_.wait(lock, [&] { return started_ >= tasks_ || started_ < taken_ + window_; });
      if (started_ >= tasks_) return;
      const std::size_t task = started_++;
      lock.unlock();
      Finish finish = worker(task);
      lock.lock();
      results_.emplace(task, std::move(finish));
      has_result_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_result_;
  std::size_t tasks_;
  std::size_t window_;  // bounds the results that wait
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
  std::map<std::size_t, Finish> results_;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace

void run_in_order(std::size_t tasks, const Job& job, const std::function<Worker()>& make_worker,
                  const std::function<Progress()>& progress) {
  const std::size_t threads = std::min<std::size_t>(std::max(job.threads, 1), tasks);
  Pipeline pipeline(tasks, threads);
  for (std::size_t i = 0; i < threads; ++i) pipeline.start_thread(make_worker);
  for (std::size_t finished = 0; finished < tasks;) {
    const Finish finish = pipeline.take();
    if (job.stop != nullptr && *job.stop) throw Stopped();
    if (finish) {
      finish();
      ++finished;
    }
    if (job.on_progress) job.on_progress(progress());
  }
}

}  // namespace twixt::tables
