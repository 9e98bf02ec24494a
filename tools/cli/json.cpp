#include "tools/cli/json.hpp"

#include <nlohmann/json.hpp>

namespace twixt::cli {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::object() {
  Json json;
  json.text_ = "{}";
  return json;
}

Json Json::array() {
  Json json;
  json.text_ = "[]";
  return json;
}

Json& Json::set(std::string_view key, const Json& value) {
  return insert(Json(key).text_ + ":" + value.text_);
}

Json& Json::add(const Json& value) { return insert(value.text_); }

Json& Json::insert(const std::string& member) {
  const bool is_first = text_.size() == 2;
  text_.insert(text_.size() - 1, is_first ? member : "," + member);
  return *this;
}

}  // namespace twixt::cli
