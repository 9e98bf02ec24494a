#include "tools/explorer/access.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "solver/notation/text.hpp"
#include "tools/explorer/http.hpp"

namespace twixt::explorer {
namespace {

// Any port will do, since a tunnel may change it.
std::string without_port(const std::string& host) {
  const std::size_t colon = host.rfind(':');
  return colon != std::string::npos && parse_number(host.substr(colon + 1)) ? host.substr(0, colon) : host;
}

bool is_numeric_address(const std::string& name) {
  in6_addr address{};
  if (name.starts_with('[') && name.ends_with(']')) {
    return ::inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  }
  return ::inet_pton(AF_INET, name.c_str(), &address) == 1;
}

}  // namespace

void check_access(const Provenance& provenance, std::span<const std::string> names) {
  // A stranger can point a name of their own at this machine, and so become the same origin; not a number.
  const std::string host = to_lower(provenance.host);
  const std::string name = without_port(host);
  const auto is_named = [&](const std::string& allowed) { return to_lower(allowed) == name; };
  if (name != "localhost" && !is_numeric_address(name) && std::ranges::none_of(names, is_named)) {
    throw Refusal(Status::Forbidden, "this server does not answer to the name '" + printable(name, 80) +
                                         "'; see twixt serve --allow-host");
  }
  const std::string origin = to_lower(provenance.origin.value_or("http://" + host));
  // An image or a link on another site comes with no Origin, but browsers say where it is from.
  const bool is_foreign = provenance.fetch_site == "cross-site" || provenance.fetch_site == "same-site";
  if ((origin != "http://" + host && origin != "https://" + host) ||
      (is_foreign && !provenance.is_for_the_page)) {
    throw Refusal(Status::Forbidden, "requests from other sites' pages are refused");
  }
}

}  // namespace twixt::explorer
