#include "tools/train/store.hpp"

#include <xxhash.h>

#include <fstream>
#include <sstream>

#include "solver/io/atomic_file.hpp"

namespace twixt::train {
namespace {

std::string header_for(std::span<const std::byte> bytes) {
  constexpr std::uint64_t kVersion = 1;
  const std::uint64_t numbers[] = {kVersion, XXH3_64bits(bytes.data(), bytes.size())};
  return "TWXTRAIN" + std::string(reinterpret_cast<const char*>(numbers), sizeof numbers);
}

}  // namespace

void store(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  AtomicFile file(path);
  file.write(header_for(bytes));
  file.write(bytes);
  file.commit();
}

std::optional<std::string> load(const std::filesystem::path& path, std::size_t item_size) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string_view file = contents.view();
  const std::string_view data = file.substr(std::min(file.size(), header_for({}).size()));
  if (!file.starts_with(header_for(std::as_bytes(std::span(data)))) || data.empty() ||
      data.size() % item_size != 0) {
    throw FileError(path.string() + " is damaged or of another version");
  }
  return std::string(data);
}

}  // namespace twixt::train
