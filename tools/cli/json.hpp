// Builds JSON text, so that only one file has to compile the JSON library.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::cli {

// Json::object().set("count", 15).set("line", std::vector<std::string>{"c3"}).text()
class Json {
 public:
  Json(std::nullptr_t = nullptr) : text_("null") {}
  Json(bool value) : text_(value ? "true" : "false") {}
  template <std::integral Integer>
  Json(Integer value) : text_(std::to_string(value)) {}
  Json(double value);
  Json(std::string_view value);  // bytes that are not UTF-8 are replaced
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  template <class Item>
  Json(const std::optional<Item>& value) : Json(value ? Json(*value) : Json()) {}
  template <class Item>
  Json(const std::vector<Item>& items) : Json(array()) {
    for (const Item& item : items) add(item);
  }

  static Json object();
  static Json array();

  // For an object. Keys keep their order, and each must be new.
  Json& set(std::string_view key, const Json& value);
  // For an array.
  Json& add(const Json& value);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Json& insert(const std::string& member);

  std::string text_;
};

}  // namespace twixt::cli
