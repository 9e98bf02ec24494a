#include "solver/notation/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>

#include "solver/notation/decoder.hpp"
#include "solver/notation/input_error.hpp"

namespace twixt {
namespace {

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view kFrom128 =
      u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
      u"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
  return byte >= 0x80 && byte < 0xA0 ? kFrom128[byte - 0x80] : byte;
}

// Takes one character from the front of `text`, which is not empty.
char32_t take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  bool valid = length >= 2 && length <= 4 && length <= text.size();
  char32_t character = lead & (0x7FU >> length);
  for (std::size_t i = 1; valid && i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    valid = (next & 0xC0U) == 0x80;
    character = character << 6 | (next & 0x3FU);
  }
  valid = valid && character >= kSmallest.at(length) && character <= 0x10FFFF &&
          (character < 0xD800 || character >= 0xE000);
  text.remove_prefix(valid ? length : 1);
  return valid ? character : from_windows_1252(lead);
}

// What a typographic character stands for, or 0 if it is invisible.
char32_t plain_character(char32_t c) {
  const auto in = [&](char32_t first, char32_t last) { return c >= first && c <= last; };
  const auto among = [&](std::u32string_view set) { return set.find(c) != std::u32string_view::npos; };
  if (in(0x2000, 0x200A) || among(U"\u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u3000")) return ' ';
  if (in(0x200B, 0x200F) || in(0x202A, 0x202E) || in(0x2060, 0x2069) || among(U"\u00AD\uFEFF")) return 0;
  if (in(0x2010, 0x2015) || c == 0x2212) return '-';
  if (among(U"\u00B4\u02BC\u2018\u2019\u2032")) return '\'';
  if (among(U"\u201C\u201D\u201E")) return '"';
  if (in(0xFF01, 0xFF5E)) return c - 0xFF01 + '!';
  if (c == 0x3001) return ',';
  return c == 0xD7 ? 'x' : c;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  Decoder decoder;
  std::string text;
  for (const char byte : bytes) decoder.feed(byte, text);
  decoder.finish(text);
  return text;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto failure = [&](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;
  if (!input) throw failure(std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (input.read(block.data(), block.size()) || input.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(input.gcount()));
    if (bytes.size() > max_bytes) throw failure(fmt::format("it is larger than {} KiB", max_bytes >> 10));
  }
  if (input.bad()) throw failure(std::generic_category().message(errno));
  return decode_text(bytes);
}

std::string plain_text(std::string_view text) {
  constexpr char32_t kEndOfDosFile = 0x1A;
  std::string plain;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == kEndOfDosFile && trimmed(text).empty()) break;
    const char32_t replacement = character < 0x80 ? character : plain_character(character);
    if (replacement != 0 || character == 0) append_utf8(plain, replacement);
  }
  return plain;
}

std::string printable(std::string_view text, std::size_t max_characters) {
  std::string shown;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return shown + "...";
    const char32_t c = take_character(text);
    if (c < 0x80 && is_space(static_cast<char>(c))) {
      shown += ' ';
    } else {
      append_utf8(shown, c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0xFFFE || c == 0xFFFF ? '?' : c);
    }
  }
  return shown;
}

void append_utf8(std::string& text, char32_t character) {
  constexpr std::array<char32_t, 4> kLeads{0, 0xC0, 0xE0, 0xF0};
  constexpr std::array<char32_t, 3> kLimits{0x7F, 0x7FF, 0xFFFF};
  const auto extra = std::ranges::lower_bound(kLimits, character) - kLimits.begin();
  text += static_cast<char>(kLeads.at(extra) | character >> (6 * extra));
  for (auto i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3F));
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<int> parse_number(std::string_view text) {
  constexpr std::size_t kMaxDigits = 9;
  if (text.empty() || text.size() > kMaxDigits || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  int number = 0;
  for (const char digit : text) number = number * 10 + (digit - '0');
  return number;
}

}  // namespace twixt
