#include "io/meshes/gltf/property.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "veld/error.hpp"

namespace veld::meshes::gltf {

Property Property::operator[](std::string_view key) const {
  std::string path = path_ + (path_.empty() ? "" : ".") + std::string(key);
  if (value_ == nullptr) return {nullptr, std::move(path)};
  if (!value_->is_object()) refuse("is not an object");
  const auto found = value_->find(std::string(key));
  return {found == value_->end() || found->is_null() ? nullptr : &*found, std::move(path)};
}

Property Property::extension(std::string_view name) const { return (*this)["extensions"][name]; }

std::size_t Property::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) refuse("is not an array");
  return value_->size();
}

Property Property::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, path_ + '[' + std::to_string(index) + ']'};
}

double Property::number() const {
  if (value_ == nullptr) refuse("is missing");
  if (!value_->is_number()) refuse("is not a number");
  return value_->get<double>();
}

std::size_t Property::whole(std::optional<std::size_t> otherwise) const {
  if (value_ == nullptr && otherwise) return *otherwise;
  const double given = number();
  if (given < 0 || given != std::floor(given)) refuse("is not a whole number from 0 up");
  if (given > std::numeric_limits<std::int32_t>::max()) refuse("is too large");
  return static_cast<std::size_t>(given);
}

bool Property::refers() const { return value_ != nullptr && number() != -1; }

bool Property::flag() const {
  if (value_ == nullptr) return false;
  if (!value_->is_boolean()) refuse("is neither true nor false");
  return value_->get<bool>();
}

std::string_view Property::text(std::optional<std::string_view> otherwise) const {
  if (value_ == nullptr && otherwise) return *otherwise;
  if (value_ == nullptr) refuse("is missing");
  if (!value_->is_string()) refuse("is not a string");
  return value_->get_ref<const std::string&>();
}

std::string Property::name() const {
  const Property given = (*this)["name"];
  return std::string(given && given.value_->is_string() ? given.text() : "");
}

void Property::refuse(const std::string& cause) const { throw Error(path_ + ' ' + cause); }

}  // namespace veld::meshes::gltf
