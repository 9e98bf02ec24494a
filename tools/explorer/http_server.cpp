// The only file that includes cpp-httplib.
#include "tools/explorer/http_server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <set>

#include "solver/game/types.hpp"
#include "solver/notation/input_error.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/explorer/access.hpp"
#include "tools/explorer/connection.hpp"

namespace twixt::explorer {
namespace {

constexpr std::size_t kMaxHeadBytes = 32 << 10;

// The library's own stream has no bound on a request's head, and does not tell when a client hangs up.
class BoundedStream : public httplib::Stream {
 public:
  explicit BoundedStream(Connection& connection) : connection_(connection) {}

  bool is_readable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override { return connection_.read(bytes, size); }
  ssize_t write(const char* bytes, size_t size) override {
    return connection_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return connection_.socket(); }

  // Which of these the library asks for depends on its version.
  // NOLINTBEGIN(modernize-use-override)
  virtual bool is_writable() const { return true; }
  virtual bool wait_readable() const { return true; }
  virtual bool wait_writable() const { return true; }
  virtual time_t duration() const { return 0; }
  // NOLINTEND(modernize-use-override)

 private:
  Connection& connection_;
};

// The library gives a handler no way to its connection, but calls it on the connection's thread.
thread_local Connection* current_connection = nullptr;

Status status_of(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->status();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return Status::Busy;
  const bool is_input =
      dynamic_cast<const InputError*>(&error) != nullptr || dynamic_cast<const RuleError*>(&error) != nullptr;
  return is_input ? Status::BadRequest : Status::InternalError;
}

void send_error(const std::exception& error, httplib::Response& response) {
  const Status status = status_of(error);
  response.status = static_cast<int>(status);
  if (status == Status::Busy) response.set_header("Retry-After", "1");
  if (status == Status::MethodNotAllowed) response.set_header("Allow", "GET, HEAD, POST");
  response.set_content(cli::error_json(error).text() + "\n", "application/json");
}

void send_answer(const HttpResponse& answer, httplib::Response& response) {
  response.status = static_cast<int>(Status::Ok);
  if (!answer.file_name.empty()) {
    response.set_header("Content-Disposition", fmt::format("attachment; filename=\"{}\"", answer.file_name));
  }
  if (!answer.stream) {
    response.set_content(answer.body, answer.type);
    return;
  }
  response.set_chunked_content_provider(
      answer.type, [stream = answer.stream](size_t, httplib::DataSink& sink) {
        stream([&](std::string_view text) { sink.write(text.data(), text.size()); });
        sink.done();
        return true;
      });
}

std::optional<std::string> header_of(const httplib::Request& request, const char* name) {
  return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
}

// For requests that the library refuses by itself.
void explain_status(const httplib::Request& /*request*/, httplib::Response& response) {
  if (!response.body.empty()) return;
  const auto status = static_cast<Status>(response.status);
  send_error(Refusal(status, status == Status::UriTooLong
                                 ? "the address is too long; send the position as the body of a POST"
                                 : "the request is malformed or incomplete, or its headers are too long"),
             response);
}

}  // namespace

class HttpServer::Listener : public httplib::Server {
 public:
  Listener(HttpOptions options, explorer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    new_task_queue = [this] { return new httplib::ThreadPool(options_.threads); };
    set_tcp_nodelay(true);
    // The library's default would let a second server share the port unnoticed.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Content-Security-Policy",
                          "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                         {"Referrer-Policy", "no-referrer"},
                         {"X-Content-Type-Options", "nosniff"}});
    set_error_handler(httplib::Server::Handler(explain_status));
    set_pre_routing_handler([this](const auto& request, auto& response) { return route(request, response); });
    Post("/api/[a-z]{1,32}",
         [this](const httplib::Request& request, httplib::Response& response) { answer(request, response); });

    port_ = options_.port == 0 ? bind_to_any_port(options_.host)
                               : (bind_to_port(options_.host, options_.port) ? options_.port : -1);
    if (port_ < 0) {
      throw InputError(
          fmt::format("cannot listen on {} port {}: is it in use, or not an address of this machine?",
                      printable(options_.host), options_.port));
    }
    ::listen(svr_sock_, SOMAXCONN);  // the library's backlog of five makes a crowd wait for seconds
    thread_ = std::thread([this] {
      listen_after_bind();
      has_ended_ = true;
    });
    while (!is_running() && !has_ended_) std::this_thread::yield();  // until then `stop` would do nothing
  }

  ~Listener() override {
    stop();
    {
      // Browsers open connections ahead of need, and those would keep their threads waiting.
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
      for (const socket_t socket : sockets_) ::shutdown(socket, SHUT_RD);
    }
    thread_.join();
  }

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, kMaxHeadBytes);
    {
      const std::scoped_lock lock(mutex_);
      if (is_closing_) return false;
      sockets_.insert(socket);
    }
    BoundedStream stream(connection);
    current_connection = &connection;
    try {
      process(stream, [](httplib::Request& request) {
        // No ranges, no compression, and a body is a record whatever type a client gives it.
        request.ranges.clear();
        request.headers.erase("Accept-Encoding");
        request.headers.erase("Content-Type");
      });
    } catch (const std::exception&) {
      // Only this connection is lost.
    }
    current_connection = nullptr;
    const std::scoped_lock lock(mutex_);
    sockets_.erase(socket);
    return true;
  }

  // Version 0.18 of the library added the addresses.
  template <class Prepare>
  void process(httplib::Stream& stream, const Prepare& prepare) {
    bool closed = false;
    if constexpr (requires { this->process_request(stream, true, closed, prepare); }) {
      this->process_request(stream, true, closed, prepare);
    } else {
      this->process_request(stream, "", 0, "", 0, true, closed, prepare);
    }
  }

  // Comes before any body is read.
  HandlerResponse route(const httplib::Request& request, httplib::Response& response) const {
    try {
      check_access({request.get_header_value("Host"), header_of(request, "Origin"),
                    request.get_header_value("Sec-Fetch-Site"), request.path == "/"},
                   options_.names);
      if (request.method == "POST") {
        current_connection->allow(checked_body_length(request));
        return HandlerResponse::Unhandled;
      }
      if (request.method != "GET" && request.method != "HEAD") {
        throw Refusal(Status::MethodNotAllowed, "only GET, HEAD and POST are served");
      }
      answer(request, response);
    } catch (const std::exception& error) {
      send_error(error, response);
    }
    return HandlerResponse::Handled;
  }

  [[nodiscard]] std::size_t checked_body_length(const httplib::Request& request) const {
    if (!request.path.starts_with("/api/")) throw Refusal(Status::NotFound, "only /api/ routes take a POST");
    if (request.has_header("Content-Encoding")) {
      throw Refusal(Status::UnsupportedEncoding, "a body must not be compressed");
    }
    const std::string digits = request.get_header_value("Content-Length");
    if (request.has_header("Transfer-Encoding") || digits.empty() || !std::ranges::all_of(digits, is_digit)) {
      throw Refusal(Status::LengthRequired, "a POST needs a Content-Length");
    }
    const std::optional<int> length = parse_number(digits);
    if (!length || static_cast<std::size_t>(*length) > options_.max_body_bytes) {
      throw Refusal(Status::TooLarge,
                    fmt::format("a record may have at most {} bytes", cli::grouped(options_.max_body_bytes)));
    }
    return *length;
  }

  void answer(const httplib::Request& request, httplib::Response& response) const {
    HttpRequest plain{.path = request.path, .is_abandoned = [connection = current_connection] {
                        return connection->is_abandoned();
                      }};
    for (const auto& [name, value] : request.params) plain.parameters[name] = value;
    if (request.method == "POST") plain.body = request.body;
    try {
      send_answer(handler_(plain), response);
    } catch (const std::exception& error) {
      send_error(error, response);
    }
  }

  HttpOptions options_;
  explorer::Handler handler_;
  int port_ = -1;
  std::mutex mutex_;  // for the next two
  std::set<socket_t> sockets_;
  bool is_closing_ = false;
  std::atomic<bool> has_ended_ = false;
  std::thread thread_;
};

HttpServer::HttpServer(HttpOptions options, Handler handler)
    : listener_(std::make_unique<Listener>(std::move(options), std::move(handler))) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

bool HttpServer::is_serving() const { return !listener_->has_ended(); }

}  // namespace twixt::explorer
