#include "arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "veld/scene.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

[[noreturn]] void refuse_argument(const char* name, std::string_view wanted) {
  throw Error(fmt::format("\"{}\" must be {}", name, wanted));
}

/// Of no use if it is malformed, or deep enough to overflow the stack in a copy.
Json parse_shallow(std::string_view text) {
  constexpr int deepest = 4;
  bool too_deep = false;
  const auto keep = [&](int depth, Json::parse_event_t, const Json&) {
    too_deep = too_deep || depth > deepest;
    return !too_deep;
  };
  Json json = Json::parse(text, keep, false);
  return too_deep ? Json() : json;
}

Vec3 point_from(const Json& json, const char* name) {
  const auto fits = [](const Json& part) {
    return part.is_number() && std::abs(part.get<double>()) <= largest_number;
  };
  if (!json.is_array() || json.size() < 2 || json.size() > 3 ||
      !std::all_of(json.begin(), json.end(), fits)) {
    refuse_argument(name, "made of two or three numbers");
  }
  return {json[0].get<float>(), json[1].get<float>(), json.size() > 2 ? json[2].get<float>() : 0};
}

}  // namespace

Arguments::Arguments(const Request& request) : all_(Json::object()), in_query_(!request.post) {
  if (in_query_) {
    for (const auto& [name, text] : request.query) all_[name] = text;
  } else if (!request.body.empty()) {
    all_ = parse_shallow(request.body);
    if (!all_.is_object()) throw Error("the body must be a JSON object");
  }
}

bool Arguments::has(const char* name) const { return all_.contains(name) && !all_[name].is_null(); }

const Json& Arguments::given(const char* name) const {
  if (!has(name)) refuse_argument(name, "given");
  return all_[name];
}

Json Arguments::numeric(const char* name) const {
  if (!in_query_) return given(name);
  const std::string written = text(name);
  return parse_shallow(written.find(',') == std::string::npos ? written : "[" + written + "]");
}

std::string Arguments::text(const char* name) const {
  if (!given(name).is_string()) refuse_argument(name, "text");
  return given(name).get<std::string>();
}

std::string Arguments::text_or_none(const char* name) const { return has(name) ? text(name) : ""; }

bool Arguments::flag(const char* name, bool fallback) const {
  if (!has(name)) return fallback;
  const Json json = numeric(name);
  return json.is_boolean() ? json.get<bool>() : whole(name, 0, 1) == 1;
}

double Arguments::number(const char* name, double least, double most) const {
  const Json json = numeric(name);
  if (!json.is_number() || json.get<double>() < least || json.get<double>() > most) {
    refuse_argument(name, fmt::format("a number from {} to {}", least, most));
  }
  return json.get<double>();
}

float Arguments::number(const char* name) const {
  return static_cast<float>(number(name, -largest_number, largest_number));
}

std::uint64_t Arguments::whole(const char* name, std::uint64_t least, std::uint64_t most) const {
  const Json json = numeric(name);
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() < least ||
      json.get<std::uint64_t>() > most) {
    refuse_argument(name, fmt::format("a whole number from {} to {}", least, most));
  }
  return json.get<std::uint64_t>();
}

AgentId Arguments::agent(const char* name) const {
  if (!has(name)) return {};
  return AgentId::from_number(whole(name, 0, UINT64_MAX));
}

std::vector<AgentId> Arguments::agents(const char* name) const {
  if (!given(name).is_array()) refuse_argument(name, "a list of agents");
  std::vector<AgentId> all;
  for (const Json& each : given(name)) {
    if (!each.is_number_unsigned()) refuse_argument(name, "a list of agents");
    all.push_back(AgentId::from_number(each.get<std::uint64_t>()));
  }
  return all;
}

Vec3 Arguments::point(const char* name) const { return point_from(numeric(name), name); }

std::vector<Vec3> Arguments::points(const char* name) const {
  if (!given(name).is_array()) refuse_argument(name, "a list of points");
  std::vector<Vec3> all;
  for (const Json& each : given(name)) all.push_back(point_from(each, name));
  return all;
}

std::string points_text(const std::vector<Vec3>& points, int dimensions) {
  const auto part = [](double number) {
    return number_text(std::round(number * 1000) / 1000 + 0.0);
  };
  std::string text;
  for (const auto& [x, y, z] : points) {
    text += (text.empty() ? "" : "; ") + part(x) + " " + part(y);
    if (dimensions == 3) text += " " + part(z);
  }
  return text;
}

}  // namespace veld::studio
