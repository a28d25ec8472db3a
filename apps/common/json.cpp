#include "json.hpp"

#include "veld/tools/text.hpp"

namespace veld {

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

double as_printed(float number) { return to_number<double>(number_text(number)).value_or(number); }

Json as_json(Vec3 point) { return {as_printed(point.x), as_printed(point.y), as_printed(point.z)}; }

Json as_json(AgentId id) { return id ? Json(id.number()) : Json(); }

}  // namespace veld
