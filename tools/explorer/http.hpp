// Requests and responses as plain data, so that only one file has to compile the HTTP library.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace twixt::explorer {

enum class Status : int {
  Ok = 200,
  BadRequest = 400,
  Forbidden = 403,
  NotFound = 404,
  MethodNotAllowed = 405,
  LengthRequired = 411,
  TooLarge = 413,
  UriTooLong = 414,
  UnsupportedEncoding = 415,
  LimitReached = 422,
  InternalError = 500,
  Busy = 503,
};

// A request that is not served, and why.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

struct HttpRequest {
  std::string path{};
  std::map<std::string, std::string> parameters{};
  std::optional<std::string_view> body{};  // of a POST
  // Whether the client has hung up. Any thread may ask, for as long as the response exists.
  std::function<bool()> is_abandoned{};
};

using Send = std::function<void(std::string_view)>;

struct HttpResponse {
  std::string type;
  std::string body{};
  std::string file_name{};                    // makes it a download
  std::function<void(const Send&)> stream{};  // in place of `body`; it must not throw
};

// Is called by several threads at once. What it throws becomes a JSON error.
using Handler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace twixt::explorer
