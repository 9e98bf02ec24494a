#include "tools/mpi/worker.hpp"

#include <ctime>
#include <utility>

#include "tools/mpi/messages.hpp"

namespace twixt::cluster {
namespace {

class Worker {
 public:
  Worker(Channel& channel, const std::function<bool()>& is_signalled)
      : channel_(channel), is_signalled_(is_signalled) {}

  void run() {
    for (;;) {
      const Message message = next_message();
      if (message.tag == Tag::Stop) break;
      if (message.tag == Tag::Start) start(decode_start(message.bytes));
      if (message.tag == Tag::Patterns) assume(message);
      if (message.tag == Tag::Job) work(decode_job(message.bytes));
    }
    tell(Tag::Stopped);
  }

 private:
  void tell(Tag tag, std::string bytes = {}) {
    channel_.send(0, tag, std::move(bytes));
    channel_.flush();
  }

  std::optional<Message> receive(bool wait) {
    if (!has_passed_signal_on_ && is_signalled_()) {
      has_passed_signal_on_ = true;
      tell(Tag::Signalled);
    }
    return channel_.receive(wait);
  }

  Message next_message() {
    std::optional<Message> message = std::exchange(interruption_, std::nullopt);
    while (!message) message = receive(true);
    return std::move(*message);
  }

  void start(const Start& start) {
    start_ = start;
    start_.options.stream_proofs = true;
    prover_.reset();  // first, so that the two are never in memory together
    prover_.emplace(start_.kind.board, start_.kind.rules, start_.options);
    next_number_ = kMostLemmas;
    tell(Tag::Started);
    send_progress();
  }

  void assume(const Message& message) { prover_->assume(decode_summaries(start_.kind.board, message.bytes)); }

  void send_progress() {
    Progress progress = prover_->take_progress(next_number_, start_.min_nodes);
    if (progress.lemmas.empty() && progress.summaries.empty()) return;
    if (start_.wants_lemmas) {
      next_number_ += static_cast<std::uint32_t>(progress.lemmas.size());
      tell(Tag::Progress, encode_progress(start_.kind.board, progress));
    } else {
      tell(Tag::Progress, encode_summaries(start_.kind.board, progress.summaries));
    }
  }

  // Anything but patterns ends the job.
  void listen() {
    while (!interruption_) {
      std::optional<Message> message = receive(false);
      if (!message) return;
      if (message->tag == Tag::Patterns) {
        assume(*message);
      } else {
        interruption_ = std::move(message);
      }
    }
  }

  void work(const Job& job) {
    const Question& question = job.question;
    std::atomic<bool> stop = false;
    const auto keep_in_touch = [&](std::uint64_t /*nodes*/) {
      send_progress();
      listen();
      stop = interruption_.has_value();
    };
    const Verdict verdict =
        ask_prover(*prover_, question, {.nodes = job.nodes, .stop = &stop, .on_progress = keep_in_touch});
    Report report{verdict.winner.has_value(), verdict.nodes, 0, {verdict.to_win, verdict.to_lose}};
    if (!verdict.winner) {
      for (const Candidate& candidate : prover_->candidates(question.position, question.goal)) {
        if (candidate.nodes == 0) continue;
        report.leads.push_back(
            {candidate.move.hole, candidate.nodes, {candidate.to_refute, candidate.to_win}});
      }
    }
    send_progress();
    // From report to report, so that taking in patterns counts too.
    const std::clock_t before = std::exchange(clock_, std::clock());
    report.seconds = static_cast<double>(clock_ - before) / CLOCKS_PER_SEC / start_.options.threads;
    tell(Tag::Report, encode(start_.kind.board, report));
  }

  Channel& channel_;
  const std::function<bool()>& is_signalled_;
  bool has_passed_signal_on_ = false;
  std::optional<Message> interruption_;
  Start start_;
  std::optional<Prover> prover_;
  std::uint32_t next_number_ = kMostLemmas;  // the coordinator gives lemmas their final numbers
  std::clock_t clock_ = std::clock();
};

}  // namespace

void run_worker(Channel& channel, const std::function<bool()>& is_signalled) {
  Worker(channel, is_signalled).run();
}

}  // namespace twixt::cluster
