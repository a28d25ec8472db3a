#include "io/meshes/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace veld::meshes::gltf {
namespace {

enum Component : std::size_t {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126
};

/// 0 if glTF has no such type.
std::size_t bytes_in(std::size_t component) {
  if (component == int8 || component == uint8) return 1;
  if (component == int16 || component == uint16) return 2;
  return component == uint32 || component == float32 ? 4 : 0;
}

template <class Number>
double number_at(const char* bytes, bool normalized) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  const auto value = static_cast<double>(number);
  return normalized ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

double component_at(const char* bytes, std::size_t component, bool normalized) {
  switch (component) {
    case int8:
      return number_at<std::int8_t>(bytes, normalized);
    case uint8:
      return number_at<std::uint8_t>(bytes, normalized);
    case int16:
      return number_at<std::int16_t>(bytes, normalized);
    case uint16:
      return number_at<std::uint16_t>(bytes, normalized);
    case float32:
      return number_at<float>(bytes, false);
    default:
      return number_at<std::uint32_t>(bytes, false);
  }
}

std::string type_of_width(std::size_t width) {
  if (width == 1) return "SCALAR";
  return width == 16 ? "MAT4" : "VEC" + std::to_string(width);
}

}  // namespace

Accessor::Accessor(Document& document, const Property& accessor, std::size_t width)
    : count_(accessor["count"].whole()), normalized_(accessor["normalized"].flag()) {
  if (accessor["type"].text() != type_of_width(width)) {
    accessor.refuse("is used as a " + type_of_width(width) + ", and is of another type");
  }
  if (accessor["bufferView"].refers()) {
    dense_ = locate(document, accessor, accessor["componentType"], count_, width);
  }
  if (accessor["sparse"]) read_sparse(document, accessor, width);
}

Accessor::Accessor(std::span<const float> numbers, std::size_t width)
    : count_(numbers.size() / width),
      dense_{reinterpret_cast<const char*>(numbers.data()), width * sizeof(float), float32} {}

Accessor::Accessor(std::span<const std::uint32_t> indices)
    : count_(indices.size()),
      dense_{reinterpret_cast<const char*>(indices.data()), sizeof(std::uint32_t), uint32} {}

Accessor::Elements Accessor::locate(Document& document, const Property& object,
                                    const Property& component, std::size_t count,
                                    std::size_t width) {
  const std::size_t element = bytes_in(component.whole()) * width;
  if (element == 0) component.refuse("is no type that glTF has");
  const std::string_view bytes = document.view(object["bufferView"]);
  const Property given_stride = document.item("bufferViews", object["bufferView"])["byteStride"];
  const std::size_t stride = given_stride.whole(0) == 0 ? element : given_stride.whole();
  if (stride < element) given_stride.refuse("is less than the size of an element");
  if (count == 0) return {};
  const std::size_t offset = object["byteOffset"].whole(0);
  if (offset + element > bytes.size() || count - 1 > (bytes.size() - offset - element) / stride) {
    object.refuse("runs past the end of its buffer view, so the file is damaged or cut off");
  }
  return {bytes.data() + offset, stride, component.whole()};
}

void Accessor::read_sparse(Document& document, const Property& accessor, std::size_t width) {
  const Property sparse = accessor["sparse"];
  const std::size_t count = sparse["count"].whole();
  if (count > count_) sparse.refuse("replaces more elements than there are");
  const Elements places =
      locate(document, sparse["indices"], sparse["indices"]["componentType"], count, 1);
  sparse_ = locate(document, sparse["values"], accessor["componentType"], count, width);
  document.reserve(count, sizeof replaced_[0]);
  for (std::uint32_t i = 0; i < count; ++i) {
    const double place = component_at(places.first + i * places.stride, places.component, false);
    if (!(place >= 0 && place < static_cast<double>(count_))) {
      sparse.refuse("replaces an element that is not there");
    }
    replaced_.emplace_back(static_cast<std::uint32_t>(place), i);
  }
  std::ranges::sort(replaced_);
}

void Accessor::read(std::size_t index, std::span<double> numbers) const {
  const auto found = std::ranges::partition_point(
      replaced_, [&](const auto& replacement) { return replacement.first < index; });
  const bool is_replaced = found != replaced_.end() && found->first == index;
  const Elements& elements = is_replaced ? sparse_ : dense_;
  if (elements.first == nullptr) return;
  const char* bytes = elements.first + (is_replaced ? found->second : index) * elements.stride;
  for (double& number : numbers) {
    number = component_at(bytes, elements.component, normalized_);
    bytes += bytes_in(elements.component);
  }
}

const Accessor& Accessors::open(const Property& index, std::size_t width) {
  const Property accessor = document_.item("accessors", index);
  return opened_.try_emplace({index.whole(), width}, document_, accessor, width).first->second;
}

}  // namespace veld::meshes::gltf
