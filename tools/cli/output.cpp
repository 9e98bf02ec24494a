#include "tools/cli/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "solver/io/atomic_file.hpp"
#include "solver/notation/input_error.hpp"
#include "solver/notation/text.hpp"
#include "tables/errors.hpp"
#include "tools/cli/work.hpp"

namespace twixt::cli {
namespace {

bool write_stream(std::FILE* stream, std::string_view text) {
  erase_progress();
  return text.empty() ||
         (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0);
}

std::string_view environment_value(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

template <class Error>
bool is_a(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) != nullptr;
}

std::string failure_message(const std::exception& error) {
  return is_a<std::bad_alloc>(error) ? "out of memory; try a smaller --memory" : printable(error.what());
}

}  // namespace

void print(std::string_view text) {
  if (write_stream(stdout, text)) return;
  throw FileError("cannot write to standard output: " + std::generic_category().message(errno));
}

void print_line(std::string_view text) { print(std::string(text) + '\n'); }

void print_json(const Json& json) { print_line(json.text()); }

void note(std::string_view text) { write_stream(stderr, std::string(text) + '\n'); }

bool use_colour() {
  return ::isatty(STDOUT_FILENO) != 0 && environment_value("NO_COLOR").empty() &&
         environment_value("TERM") != "dumb";
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t rest = digits.size(); rest > 3; rest -= 3) digits.insert(rest - 3, 1, ',');
  return digits;
}

Json error_json(const std::exception& error) {
  Json details = Json::object().set("message", failure_message(error));
  if (const auto* input = dynamic_cast<const InputError*>(&error)) {
    if (input->line()) details.set("line", input->line());
    if (input->ply()) details.set("ply", input->ply());
    if (input->token()) details.set("token", input->token());
  }
  return Json::object().set("error", details);
}

ExitCode exit_code_of(const std::exception& error) {
  if (is_a<tables::DamagedTable>(error)) return ExitCode::CheckFailed;
  if (is_a<std::bad_alloc>(error) || is_a<tables::Stopped>(error)) return ExitCode::LimitReached;
  return ExitCode::BadInput;
}

ExitCode report_failure(const std::exception& error, bool json) {
  if (json) write_stream(stdout, error_json(error).text() + '\n');
  note("twixt: " + failure_message(error));
  return exit_code_of(error);
}

}  // namespace twixt::cli
