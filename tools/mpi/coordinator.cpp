#include "tools/mpi/coordinator.hpp"

#include <ctime>

#include "solver/checkpoint/folder.hpp"
#include "tools/mpi/intake.hpp"
#include "tools/mpi/job_tree.hpp"

namespace twixt::cluster {
namespace {

// Jobs and patterns get larger with the number of workers, so that rank 0 sees about as many of each.
std::uint64_t default_job_nodes(const Channel& channel, int threads) {
  constexpr std::uint64_t kNodes = 500;
  constexpr int kWorkersForThese = 8;
  return kNodes * threads * std::max(1, channel.worker_count() / kWorkersForThese);
}

// A pattern is cheap to send, but for a certificate rank 0 must find room for its proof.
std::uint64_t nodes_worth_passing_on(const Channel& channel, const ProverOptions& options) {
  const std::uint64_t nodes_for_each_thread = options.keep_proofs ? 128 : 4;
  return nodes_for_each_thread * channel.worker_count() * options.threads;
}

class Coordinator {
 public:
  Coordinator(Channel& channel, ClusterOptions options);

  // The options for the provers that `ask` is given.
  [[nodiscard]] ProverOptions own_prover_options() const;
  Verdict ask(Prover& prover, const Question& question, const Limits& limits);

 private:
  struct Post {
    std::optional<JobTree::Assignment> job{};
    bool is_large = false;  // and so worth ending early, if others could help
    bool is_cancelled = false;
    int starts_awaited = 0;  // until these are confirmed, the worker speaks of an earlier board
  };

  void start(Prover& prover, const Limits& limits);
  [[nodiscard]] std::uint64_t nodes_for(const JobTree::Assignment& job) const;
  void hand_out_jobs();
  void recall_wanted_jobs();
  void handle(const Board& board, const Message& message);
  void log(int worker, const Report& report);
  void keep_house();

  Channel& channel_;
  ClusterOptions options_;
  std::uint64_t job_nodes_;
  std::optional<CheckpointFolder> folder_;
  std::vector<Post> posts_;  // by worker
  std::vector<int> idle_;    // the latest to report is last

  std::uint64_t prover_serial_ = 0;  // of the prover that the next two use
  std::optional<Intake> intake_;
  std::optional<JobTree> tree_;

  bool may_have_jobs_ = false;
  bool has_new_patterns_ = false;
  bool has_said_full_ = false;
  std::uint64_t worker_nodes_ = 0;
  std::uint64_t jobs_ended_ = 0;
  std::clock_t clock_ = std::clock();
  Limits::Clock::time_point next_passing_{};
  Limits::Clock::time_point next_refresh_{};
};

Coordinator::Coordinator(Channel& channel, ClusterOptions options)
    : channel_(channel),
      options_(std::move(options)),
      job_nodes_(options_.job_nodes.value_or(default_job_nodes(channel, options_.prover.threads))),
      posts_(channel.worker_count() + 1) {
  if (channel.worker_count() < 1) throw std::invalid_argument("a coordinator needs a worker");
  if (options_.checkpoint) folder_.emplace(*options_.checkpoint, options_.notice);
}

ProverOptions Coordinator::own_prover_options() const {
  ProverOptions own = options_.prover;
  own.threads = 1;
  own.stream_proofs = folder_.has_value();
  return own;
}

void Coordinator::start(Prover& prover, const Limits& limits) {
  const JournalKind kind{prover.board(), prover.rules()};
  prover.end_adoption();
  intake_.emplace(channel_, prover, own_prover_options(), folder_ ? &folder_->journal(kind) : nullptr);
  tree_.emplace(prover, channel_.worker_count());
  ProverOptions theirs = options_.prover;
  theirs.memory_mib -= theirs.memory_mib / 8;  // for messages, and MPI itself
  channel_.send_to_workers(Tag::Start, encode(Start{kind, theirs, nodes_worth_passing_on(channel_, theirs),
                                                    intake_->wants_lemmas()}));
  idle_.clear();
  for (Post& post : posts_) post = {.starts_awaited = post.starts_awaited + 1};
  intake_->resume(limits, options_.notice);
  for (const Position& position : std::exchange(options_.expected, {})) tree_->expect(position);
  prover_serial_ = limits.expired() ? 0 : prover.serial();
}

Verdict Coordinator::ask(Prover& prover, const Question& question, const Limits& limits) {
  if (prover.serial() != prover_serial_) start(prover, limits);
  const std::uint64_t own_before = prover.nodes();
  const std::uint64_t workers_before = worker_nodes_;
  std::uint64_t workers_charged = worker_nodes_;
  const auto spent = [&] { return prover.nodes() - own_before + worker_nodes_ - workers_before; };
  const auto must_stop = [&] {
    return limits.expired() || (limits.nodes && spent() >= *limits.nodes) || intake_->is_full();
  };
  // Most questions, such as those along a main line, are answered sooner than a job could be sent.
  Limits glance = limits;
  glance.nodes = std::min(job_nodes_ / 8, limits.nodes.value_or(job_nodes_));
  Verdict verdict = ask_prover(prover, question, glance);
  while (!verdict.winner && !must_stop()) {
    tree_->focus_on(question);
    may_have_jobs_ = true;
    while (tree_->has_focus() && !must_stop()) {
      keep_house();
      if (const std::optional<Message> message = channel_.receive(true)) handle(prover.board(), *message);
      limits.spend(worker_nodes_ - std::exchange(workers_charged, worker_nodes_));
      if (limits.on_progress) limits.on_progress(own_before + spent());
    }
    verdict = ask_prover(prover, question, glance);
  }
  if (!verdict.winner && intake_->is_full() && !std::exchange(has_said_full_, true))
    options_.notice(
        "the proofs have filled the memory of rank 0; run with a checkpoint and no certificate first");
  intake_->save_own();
  verdict.nodes = spent();
  return verdict;
}

void Coordinator::keep_house() {
  const Limits::Clock::time_point now = Limits::Clock::now();
  // Sending to every worker, and looking at the whole tree, each get a small part of the time.
  constexpr std::chrono::microseconds kPauseForEachWorker{200};
  constexpr int kPausesForEachRefresh = 50;
  if (now >= next_passing_ && intake_->pass_on()) {
    has_new_patterns_ = true;
    next_passing_ = now + kPauseForEachWorker * channel_.worker_count();
  }
  hand_out_jobs();
  if (now >= next_refresh_ && std::exchange(has_new_patterns_, false)) {
    tree_->refresh();
    next_refresh_ = now + kPausesForEachRefresh * (Limits::Clock::now() - now);
    intake_->save_own();
    may_have_jobs_ = true;
  }
}

// A dear question changes its outlook slowly, so rank 0 need hardly hear of it.
std::uint64_t Coordinator::nodes_for(const JobTree::Assignment& job) const {
  constexpr double kShareOfCost = 0.25;
  constexpr double kMostNodes = 1e9;
  if (options_.job_nodes) return job_nodes_;
  return std::max(job_nodes_, static_cast<std::uint64_t>(std::min(kShareOfCost * job.cost, kMostNodes)));
}

// Their reports let the questions be split.
void Coordinator::recall_wanted_jobs() {
  for (int worker = 1; worker <= channel_.worker_count(); ++worker) {
    if (tree_->is_wanted_from(worker) && std::exchange(posts_[worker].is_large, false))
      channel_.send(worker, Tag::Cancel);
  }
}

void Coordinator::hand_out_jobs() {
  for (const int worker : tree_->take_cancelled()) {
    if (!posts_[worker].job) continue;
    posts_[worker].is_cancelled = true;
    channel_.send(worker, Tag::Cancel);
  }
  if (!std::exchange(may_have_jobs_, false)) return;
  for (; !idle_.empty(); idle_.pop_back()) {
    Post& post = posts_[idle_.back()];
    post = {tree_->assign(idle_.back())};
    if (!post.job) break;
    const Job job{post.job->question, nodes_for(*post.job)};
    post.is_large = job.nodes > job_nodes_;
    channel_.send(idle_.back(), Tag::Job, encode(job));
  }
  recall_wanted_jobs();
}

void Coordinator::handle(const Board& board, const Message& message) {
  Post& post = posts_[message.from];
  if (message.tag == Tag::Signalled && options_.on_signal) options_.on_signal();
  if (message.tag == Tag::Started) --post.starts_awaited;
  if (post.starts_awaited > 0) return;
  if (message.tag == Tag::Progress) intake_->take(message);
  if (message.tag == Tag::Report) {
    const Report report = decode_report(board, message.bytes);
    worker_nodes_ += report.nodes;
    tree_->finish(message.from, ++jobs_ended_, report);
    log(message.from, report);
    post = {};
  }
  if (message.tag == Tag::Report || message.tag == Tag::Started) {
    idle_.push_back(message.from);
    may_have_jobs_ = true;
  }
}

void Coordinator::log(int worker, const Report& report) {
  if (!options_.on_job) return;
  const Post& post = posts_[worker];
  const std::clock_t before = std::exchange(clock_, std::clock());
  options_.on_job({jobs_ended_, post.job->after, worker, post.job->depth, report.nodes, report.seconds,
                   static_cast<double>(clock_ - before) / CLOCKS_PER_SEC,
                   post.is_cancelled    ? "cancelled"
                   : report.is_answered ? "answered"
                                        : "open"});
}

}  // namespace

Solver coordinated_solver(Channel& channel, ClusterOptions options) {
  const std::shared_ptr<const Oracle> oracle = options.oracle;
  const std::shared_ptr<const Books> books = options.books;
  const auto coordinator = std::make_shared<Coordinator>(channel, std::move(options));
  return Solver(
      {.prover = coordinator->own_prover_options(),
       .oracle = oracle,
       .ask = [coordinator](Prover& prover, const Question& question,
                            const Limits& limits) { return coordinator->ask(prover, question, limits); },
       .books = books});
}

void stop_workers(Channel& channel) {
  channel.send_to_workers(Tag::Stop);
  for (int left = channel.worker_count(); left > 0;) {
    const std::optional<Message> message = channel.receive(true);
    if (message && message->tag == Tag::Stopped) --left;
  }
}

}  // namespace twixt::cluster
