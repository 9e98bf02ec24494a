// A client's socket, with bounds on the bytes and the time that it may take.
#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <string_view>

namespace twixt::explorer {

class Connection {
 public:
  // Owns the socket. The whole request must arrive within ten seconds.
  Connection(int socket, std::size_t allowance);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  [[nodiscard]] int socket() const { return socket_; }
  // From now on, so many bytes may be read.
  void allow(std::size_t bytes) { allowance_ = bytes; }
  // The number of bytes read: 0 at the end of the input or of the allowance, and -1 if the time is up.
  ssize_t read(char* bytes, std::size_t size);
  // False if the client has gone, or does not take it all within ten seconds.
  bool write(std::string_view bytes);
  // Any thread may ask.
  [[nodiscard]] bool is_abandoned() const;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kPatience{10};

  [[nodiscard]] bool await(short event, Clock::time_point deadline) const;
  ssize_t receive(Clock::time_point deadline);

  int socket_;
  std::size_t allowance_;
  Clock::time_point request_deadline_ = Clock::now() + kPatience;
  std::array<char, 4096> buffer_{};
  std::string_view unread_{};
  bool has_written_ = false;
  std::atomic<bool> is_broken_ = false;
};

}  // namespace twixt::explorer
