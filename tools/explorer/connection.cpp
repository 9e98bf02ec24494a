#include "tools/explorer/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace twixt::explorer {
namespace {

bool may_try_again() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

Connection::Connection(int socket, std::size_t allowance) : socket_(socket), allowance_(allowance) {}

// Closing on unread bytes would reset the connection, and the client might never see why it was refused.
Connection::~Connection() {
  ::shutdown(socket_, SHUT_WR);
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(500);
  while (has_written_ && !is_broken_ && receive(deadline) > 0) {
  }
  ::close(socket_);
}

bool Connection::await(short event, Clock::time_point deadline) const {
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) return false;
    pollfd watched{socket_, event, 0};
    const int ready = ::poll(&watched, 1, static_cast<int>(left));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

ssize_t Connection::receive(Clock::time_point deadline) {
  while (await(POLLIN, deadline)) {
    const ssize_t count = ::recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (count >= 0 || !may_try_again()) return count;
  }
  return -1;
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (allowance_ == 0) return 0;
  if (unread_.empty()) {
    const ssize_t received = receive(request_deadline_);
    if (received <= 0) return received;
    unread_ = {buffer_.data(), static_cast<std::size_t>(received)};
  }
  const std::size_t count = unread_.copy(bytes, std::min(size, allowance_));
  unread_.remove_prefix(count);
  allowance_ -= count;
  return static_cast<ssize_t>(count);
}

bool Connection::write(std::string_view bytes) {
  const Clock::time_point deadline = Clock::now() + kPatience;
  has_written_ = true;
  while (!bytes.empty() && !is_broken_ && await(POLLOUT, deadline)) {
    const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && !may_try_again()) break;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  if (!bytes.empty()) is_broken_ = true;
  return !is_broken_;
}

bool Connection::is_abandoned() const {
  pollfd watched{socket_, POLLRDHUP, 0};
  return is_broken_ || ::poll(&watched, 1, 0) > 0;
}

}  // namespace twixt::explorer
