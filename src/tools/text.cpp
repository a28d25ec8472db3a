
#include "base/digest.hpp"
#include "expr/number.hpp"

namespace veld {

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  const std::optional<Number> number = to_any_number<Number>(text);
  return number && std::isfinite(static_cast<double>(*number)) ? number : std::nullopt;
}

template std::optional<int> to_number(std::string_view text);
template std::optional<long> to_number(std::string_view text);
template std::optional<long long> to_number(std::string_view text);
template std::optional<unsigned> to_number(std::string_view text);
template std::optional<unsigned long> to_number(std::string_view text);
template std::optional<unsigned long long> to_number(std::string_view text);
template std::optional<float> to_number(std::string_view text);
template std::optional<double> to_number(std::string_view text);

std::uint64_t text_digest(std::string_view text) { return Digest(text).value(); }

}  // namespace veld
