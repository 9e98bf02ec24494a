// A file that is read and changed in place.
#pragma once

#include <string>

#include "solver/io/atomic_file.hpp"

namespace twixt {

// Every member throws FileError on failure.
class OpenFile {
 public:
  enum class Mode : std::uint8_t { Read, Write };  // `Write` also reads, and makes a missing file

  OpenFile(std::filesystem::path path, Mode mode);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const;
  // Fewer than `count` bytes where the file ends.
  [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t count) const;

  void write_at(std::uint64_t offset, std::string_view bytes);
  void truncate(std::uint64_t size);
  // Waits until the disk has what was written.
  void sync();
  // False if the file is locked through another opening. The lock ends with this object, or the process.
  bool try_lock();

 private:
  [[noreturn]] void fail(std::string_view verb) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace twixt
