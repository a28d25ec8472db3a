#include "http/guard.hpp"

#include <fmt/format.h>

namespace veld::studio {
namespace {

/// It takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

/// Another name that leads here belongs to someone else's page.
bool is_own_host(const std::string& host, int port) {
  for (const char* name : {"127.0.0.1", "localhost"}) {
    if (host == fmt::format("{}:{}", name, port) || (port == 80 && host == name)) return true;
  }
  return false;
}

}  // namespace

std::optional<Reply> guard(const httplib::Request& request, int port, const std::string& token) {
  const std::string host = request.get_header_value("Host");
  if (!is_own_host(host, port))
    return refusal(403, "the studio answers to 127.0.0.1 and localhost");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return refusal(403, "the studio answers its own page only");
  }
  const bool post = request.method == "POST";
  if (!post && request.method != "GET") return refusal(405, "the studio takes GET and POST");
  if (post || request.path.starts_with("/api/")) {
    const bool in_header = post || request.has_header("X-Veld-Token");
    if (!same_secret(
            in_header ? request.get_header_value("X-Veld-Token") : request.get_param_value("token"),
            token)) {
      return refusal(403, "open the address that the studio printed, with its token");
    }
  }
  // The limit on a body holds only for one whose true length is told.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (post && !request.has_header("Content-Length"))) {
    return refusal(411, "send the body as it is, with a Content-Length");
  }
  if (request.has_header("Range")) return refusal(416, "the studio sends no parts");
  return std::nullopt;
}

}  // namespace veld::studio
