#include "tools/train/store.hpp"

#include <fstream>
#include <sstream>

#include "solver/io/atomic_file.hpp"
#include "solver/io/seal.hpp"

namespace twixt::train {
namespace {

constexpr Seal kStoreSeal{.magic = "TWXTRAIN", .version = 1};

}  // namespace

void store(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  AtomicFile file(path);
  file.write(kStoreSeal.header_for({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
  file.write(bytes);
  file.commit();
}

std::optional<std::string> load(const std::filesystem::path& path, std::size_t item_size) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  const std::optional<std::string_view> data = kStoreSeal.data_in(contents.view());
  if (!data || data->empty() || data->size() % item_size != 0)
    throw FileError(path.string() + " is damaged or of another version");
  return std::string(*data);
}

}  // namespace twixt::train
