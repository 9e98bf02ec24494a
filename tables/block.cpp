#include "tables/block.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <memory>
#include <span>

#include "tables/bytes.hpp"
#include "tables/errors.hpp"

namespace twixt::tables {
namespace {

PackedBlock packed_block(std::span<const std::string> records, int level) {
  std::string plain;
  for (const std::string& record : records) put_number(plain, record.size());
  for (const std::string& record : records) plain += record;
  if (plain.size() > kMaxBlockBytes) throw TooLarge("the positions of one slice take more than 1 GiB");
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  // High levels need much memory for a large input.
  if (plain.size() > std::size_t{1} << 17) level = std::min(level, 3);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compressCCtx(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // nothing else can go wrong
  return {records.size(), plain.size(), bytes.substr(0, size)};
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

std::vector<PackedBlock> pack_records(const std::vector<std::string>& records, const Packing& packing) {
  std::size_t total = 0;
  for (const std::string& record : records) total += record.size() + 1;
  const std::size_t even_size = total / (total / packing.block_bytes + 1);
  std::vector<PackedBlock> blocks;
  for (std::size_t first = 0, end = 0; first < records.size(); first = end) {
    for (std::size_t size = 0; end < records.size() && size <= even_size; ++end)
      size += records[end].size() + 1;
    blocks.push_back(packed_block(std::span(records).subspan(first, end - first), packing.level));
  }
  return blocks;
}

Block::Block(const PackedBlock& packed) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  const std::string& frame = packed.bytes;
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != packed.plain_size) {
    throw Malformed("a block has the wrong size");
  }
  bytes_.resize(packed.plain_size);
  if (ZSTD_decompressDCtx(context.get(), bytes_.data(), bytes_.size(), frame.data(), frame.size()) !=
      bytes_.size()) {
    throw Malformed("a block does not decompress");
  }
  ByteSource source(bytes_);
  starts_.resize(packed.records + 1);
  std::uint64_t total = 0;
  for (std::size_t i = 1; i < starts_.size(); ++i) {
    starts_[i] = static_cast<std::uint32_t>(total += source.number(kMaxBlockBytes));
  }
  if (total != source.size()) throw Malformed("a block's records do not fill it");
  for (std::uint32_t& start : starts_) start += static_cast<std::uint32_t>(bytes_.size() - total);
}

}  // namespace twixt::tables
