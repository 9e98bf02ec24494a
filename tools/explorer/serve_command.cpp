#include <fmt/core.h>
#include <malloc.h>

#include <thread>

#include "solver/notation/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/work.hpp"
#include "tools/explorer/http_server.hpp"
#include "tools/explorer/routes.hpp"
#include "tools/table/tables_flag.hpp"

namespace twixt::cli {
namespace {

constexpr int kServePort = 8420;
constexpr int kServeSearches = 2;
constexpr double kServeSeconds = 30;
// Threads for requests that do not search, so that those are answered however busy the solvers are.
constexpr int kServeSpareThreads = 16;
// For the program itself, and the requests that those threads hold.
constexpr std::size_t kServeOwnMib = 64;
// Reading a record can take a hundred times its size, which must fit in that.
constexpr std::size_t kServeBodyBytes = 256 << 10;
constexpr std::size_t kServeLeastMibPerSearch = 16;

SolverOptions share_of_one_search(const Arguments& arguments, int searches) {
  ProverOptions options = prover_options(arguments);
  const std::size_t least = kServeOwnMib + kServeLeastMibPerSearch * searches;
  if (options.memory_mib < least) {
    throw InputError(fmt::format("with --searches {} the server needs --memory {} or more", searches, least));
  }
  const std::size_t for_tables = arguments.has("--tables") ? options.memory_mib / 16 : 0;
  options.memory_mib = (options.memory_mib - kServeOwnMib - for_tables) / searches;
  options.threads = std::max(options.threads / searches, 1);
  return {.prover = options, .oracle = open_tables(arguments)};
}

explorer::HttpOptions serve_http_options(const Arguments& arguments, int searches) {
  explorer::HttpOptions options{
      .host = arguments.text("--host").value_or("127.0.0.1"),
      .port = static_cast<int>(arguments.integer("--port", 0, 65535).value_or(kServePort)),
      .names = arguments.all("--allow-host"),
      .max_body_bytes = kServeBodyBytes,
      .threads = searches + kServeSpareThreads};
  // An unset shell variable must not open the server to the network.
  if (trimmed(options.host).empty()) throw InputError("--host takes an address, such as 127.0.0.1");
  options.names.push_back(options.host);
  return options;
}

// Left alone, glibc raises this threshold as it goes, and each thread then keeps the most that it ever
// needed.
void return_large_blocks_when_freed() {
#ifdef M_MMAP_THRESHOLD
  ::mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

ExitCode run_serve(const Arguments& arguments) {
  return_large_blocks_when_freed();
  const int searches = static_cast<int>(arguments.integer("--searches", 1, 256).value_or(kServeSearches));
  const SolverOptions share = share_of_one_search(arguments, searches);
  const explorer::HttpOptions options = serve_http_options(arguments, searches);
  explorer::SearchPool pool(searches, share);
  const explorer::Service service{pool, arguments.seconds("--time-limit").value_or(kServeSeconds),
                                  share.oracle != nullptr};
  const Work work(arguments, "serving");
  const explorer::HttpServer server(
      options, [&](const explorer::HttpRequest& request) { return explorer::respond(service, request); });

  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  const std::string url =
      fmt::format("http://{}:{}/", is_ipv6 ? "[" + options.host + "]" : options.host, server.port());
  print_line(arguments.has("--json") ? Json::object().set("url", url).set("port", server.port()).text()
                                     : url);
  if (!arguments.has("--quiet")) note("Open this address in a browser. Ctrl-C stops the server.");

  while (!interrupted() && server.is_serving()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    pool.drop_abandoned();
  }
  pool.close();
  if (!interrupted()) throw std::runtime_error("the server can no longer accept connections");
  return ExitCode::Answered;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Serve the explorer page and its JSON routes",
      .flags = joined(
          {{{"--port", "N", fmt::format("The port; 0 takes any that is free (default: {})", kServePort)},
            {"--host", "ADDRESS", "The address to listen on (default: 127.0.0.1, this machine only)"},
            {"--allow-host", "NAME", "Also answer requests addressed to this name; may be repeated"},
            {"--searches", "N", fmt::format("Searches that may run at once (default: {})", kServeSearches)},
            {"--threads", "N", "Threads, divided among the searches (default: every core)"},
            {"--memory", "MIB",
             fmt::format("Memory for the whole server (default: {})", ProverOptions{}.memory_mib)},
            {"--time-limit", "SECONDS", fmt::format("The longest search (default: {})", kServeSeconds)}},
           tables_flags(),
           {{"--json", "", "Print the address as a JSON object"},
            {"--quiet", "", "Print only the address"}}}),
      .examples = {{"twixt serve", "Click through solved games in a browser."},
                   {"twixt serve --searches 1 --time-limit 600",
                    "Every core and ten minutes for one person."}},
      .run = run_serve};
}

}  // namespace twixt::cli
