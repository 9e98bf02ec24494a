#include "tools/mpi/worker.hpp"

#include <algorithm>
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

  // The prover's guesses at the nodes are each divided by their chance.
  Outlook outlook_of(const Position& position, const Goal& goal, double to_win, double to_lose) {
    constexpr double kLeastDoubt = 1e-5;
    const double attackers = std::clamp(prover_->estimate(position, goal), kLeastDoubt, 1 - kLeastDoubt);
    const double chance = position.to_move() == goal.attacker ? attackers : 1 - attackers;
    return {chance, to_win * chance, to_lose * (1 - chance)};
  }

  void describe(const Question& question, const Verdict& verdict, Report& report) {
    report.outlook = outlook_of(question.position, question.goal, verdict.to_win, verdict.to_lose);
    for (const Candidate& candidate : prover_->candidates(question.position, question.goal)) {
      if (candidate.nodes == 0) continue;
      const Position next = question.position.after(candidate.move);
      report.leads.push_back({candidate.move.hole, candidate.nodes,
                              outlook_of(next, question.goal, candidate.to_refute, candidate.to_win)});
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
    // A pattern that comes late has let other workers search what it refutes.
    constexpr std::chrono::milliseconds kInterval{2};
    const Limits limits{
        .nodes = job.nodes, .stop = &stop, .on_progress = keep_in_touch, .progress_interval = kInterval};
    const Verdict verdict = ask_prover(*prover_, question, limits);
    Report report{verdict.winner.has_value(), verdict.nodes};
    if (!verdict.winner) describe(question, verdict, report);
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
