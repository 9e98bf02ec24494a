// Keeps other sites' pages, open in the same browser, from using the server.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace twixt::explorer {

struct Provenance {
  std::string host{};                   // the Host header
  std::optional<std::string> origin{};  // the Origin header
  std::string fetch_site{};             // the Sec-Fetch-Site header
  bool is_for_the_page = false;         // any site may link to the page itself
};

// Throws Refusal unless the request is addressed to a number, to localhost or to one of `names`, and comes
// from the explorer's own page or from no page at all.
void check_access(const Provenance& provenance, std::span<const std::string> names);

}  // namespace twixt::explorer
