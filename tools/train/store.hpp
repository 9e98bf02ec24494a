// The trainer's working files: a Seal of "TWXTRAIN", and then plain data of this machine's.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace twixt::train {

void store(const std::filesystem::path& path, std::span<const std::byte> bytes);

// Empty if there is no such file. Throws FileError unless it is intact and a whole number of items.
std::optional<std::string> load(const std::filesystem::path& path, std::size_t item_size);

}  // namespace twixt::train
