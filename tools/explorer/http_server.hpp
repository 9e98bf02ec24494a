// An HTTP server that answers GET, HEAD and POST with one handler, one request to a connection.
#pragma once

#include <memory>
#include <vector>

#include "tools/explorer/http.hpp"

namespace twixt::explorer {

struct HttpOptions {
  std::string host;
  int port = 0;                      // 0 for any that is free
  std::vector<std::string> names{};  // that the Host header may give, besides numbers and localhost
  std::size_t max_body_bytes = 0;
  int threads = 1;
};

class HttpServer {
 public:
  // Starts to serve. Throws InputError if it cannot listen there.
  HttpServer(HttpOptions options, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();  // waits for the handlers that are running

  [[nodiscard]] int port() const;
  // False if listening has failed since.
  [[nodiscard]] bool is_serving() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace twixt::explorer
