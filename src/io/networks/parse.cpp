#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <protozero/pbf_message.hpp>

#include "expr/spelling.hpp"
#include "io/networks/fields.hpp"
#include "io/networks/onnx.hpp"

namespace veld::onnx {
namespace {

using Wire = protozero::pbf_wire_type;

/// One message. A field of the wrong type is an error here, where protozero would only assert.
template <class Field>
class Fields {
 public:
  explicit Fields(std::string_view bytes) : reader_(bytes.data(), bytes.size()) {}

  /// Goes to the next field, past this one if it was not read.
  bool next() {
    if (unread_) reader_.skip();
    unread_ = reader_.next();
    return unread_;
  }
  [[nodiscard]] bool is(Field field) const { return reader_.tag() == field; }

  std::string_view bytes() {
    const protozero::data_view view = take(Wire::length_delimited).get_view();
    return {view.data(), view.size()};
  }
  std::int64_t whole() { return take(Wire::varint).get_int64(); }
  float real() { return take(Wire::fixed32).get_float(); }

  // A repeated field may be packed or not.
  void append_wholes(std::vector<std::int64_t>& list) {
    if (!packed()) return list.push_back(whole());
    for (const std::int64_t one : take(Wire::length_delimited).get_packed_int64()) {
      list.push_back(one);
    }
  }
  void append_floats(std::vector<float>& list) {
    if (!packed()) return list.push_back(real());
    for (const float one : take(Wire::length_delimited).get_packed_float()) list.push_back(one);
  }
  void append_doubles(std::vector<float>& list) {
    if (!packed()) return list.push_back(static_cast<float>(take(Wire::fixed64).get_double()));
    for (const double one : take(Wire::length_delimited).get_packed_double()) {
      list.push_back(static_cast<float>(one));
    }
  }

 private:
  [[nodiscard]] bool packed() const { return reader_.wire_type() == Wire::length_delimited; }

  protozero::pbf_reader& take(Wire type) {
    if (reader_.wire_type() != type) throw protozero::unknown_pbf_wire_type_exception();
    unread_ = false;
    return reader_;
  }

  protozero::pbf_message<Field> reader_;
  bool unread_ = false;
};

/// Empty if the message lacks it.
template <class Field>
std::string_view part_of(std::string_view message, Field field) {
  for (Fields<Field> fields(message); fields.next();) {
    if (fields.is(field)) return fields.bytes();
  }
  return {};
}

void read_entry(std::string_view bytes, ByName<std::string>& entries) {
  entries[std::string(part_of(bytes, InEntry::key))] = part_of(bytes, InEntry::value);
}

float from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 31U);
  const auto fraction = static_cast<float>(bits & 1023U);
  float size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VALF : std::numeric_limits<float>::quiet_NaN();
  return (bits & 0x8000U) != 0 ? -size : size;
}

/// 0 for a type that is not read.
std::size_t size_of(DataType type) {
  if (type == DataType::float16) return 2;
  if (type == DataType::boolean) return 1;
  if (type == DataType::float32 || type == DataType::int32) return 4;
  return type == DataType::float64 || type == DataType::int64 ? 8 : 0;
}

float to_float(DataType type, std::uint64_t bits) {
  if (type == DataType::float16) return from_half(bits);
  if (type == DataType::float32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type == DataType::float64) return static_cast<float>(std::bit_cast<double>(bits));
  if (type == DataType::int32) return static_cast<float>(static_cast<std::int32_t>(bits));
  return static_cast<float>(static_cast<std::int64_t>(bits));
}

std::string flaw_of_shape(const Tensor& tensor) {
  double needed = 1;
  for (const std::int64_t length : tensor.shape) {
    needed *= static_cast<double>(std::max<std::int64_t>(length, 0));
  }
  if (needed > 0 && needed == static_cast<double>(tensor.numbers.size())) return {};
  return fmt::format("has the shape [{}], but holds {} numbers", fmt::join(tensor.shape, ", "),
                     tensor.numbers.size());
}

class Parser {
 public:
  explicit Parser(const ReadBeside& read_beside) : read_beside_(read_beside) {}

  Model read_model(std::string_view bytes) {
    bool has_graph = false;
    bool has_operator_set = false;
    for (Fields<InModel> fields(bytes); fields.next();) {
      if (fields.is(InModel::graph)) {
        read_graph(fields.bytes());
        has_graph = true;
      }
      if (fields.is(InModel::producer_name)) model_.producer = fields.bytes();
      if (fields.is(InModel::opset_import)) has_operator_set |= read_operator_set(fields.bytes());
      if (fields.is(InModel::metadata_props)) read_entry(fields.bytes(), model_.notes);
    }
    if (!has_graph || !has_operator_set) throw protozero::end_of_buffer_exception();
    return std::move(model_);
  }

 private:
  /// Whether it is the standard one.
  bool read_operator_set(std::string_view bytes) {
    const std::string_view domain = part_of(bytes, InOperatorSet::domain);
    if (!domain.empty() && domain != "ai.onnx") return false;
    for (Fields<InOperatorSet> fields(bytes); fields.next();) {
      if (fields.is(InOperatorSet::version)) model_.operator_set = fields.whole();
    }
    return true;
  }

  void read_graph(std::string_view bytes) {
    constexpr std::size_t most_parts = 10'000;
    std::size_t parts = 0;
    for (Fields<InGraph> fields(bytes); fields.next();) {
      if (++parts > most_parts) throw Error("its graph has over 10,000 parts, which is the limit");
      if (fields.is(InGraph::node)) model_.nodes.push_back(read_node(fields.bytes()));
      if (fields.is(InGraph::input)) model_.inputs.push_back(read_port(fields.bytes()));
      if (fields.is(InGraph::output)) model_.outputs.push_back(read_port(fields.bytes()));
      if (fields.is(InGraph::initializer)) {
        const std::string_view tensor = fields.bytes();
        model_.constants[std::string(part_of(tensor, InTensor::name))] = read_tensor(tensor);
      }
    }
  }

  static Port read_port(std::string_view bytes) {
    Port port{std::string(part_of(bytes, InValueInfo::name))};
    const std::string_view type = part_of(part_of(bytes, InValueInfo::type), InType::tensor_type);
    for (Fields<InTensorType> fields(type); fields.next();) {
      if (fields.is(InTensorType::elem_type))
        port.whole = !is_float(static_cast<DataType>(fields.whole()));
    }
    for (Fields<InShape> axes(part_of(type, InTensorType::shape)); axes.next();) {
      if (!axes.is(InShape::dim)) continue;
      std::int64_t length = 0;
      for (Fields<InDimension> fields(axes.bytes()); fields.next();) {
        if (fields.is(InDimension::dim_value)) length = fields.whole();
      }
      port.shape.push_back(length > 0 ? length : any_length);
    }
    return port;
  }

  Node read_node(std::string_view bytes) {
    Node node;
    for (Fields<InNode> fields(bytes); fields.next();) {
      if (fields.is(InNode::input)) node.inputs.emplace_back(fields.bytes());
      if (fields.is(InNode::output)) node.outputs.emplace_back(fields.bytes());
      if (fields.is(InNode::name)) node.name = fields.bytes();
      if (fields.is(InNode::op_type)) node.operation = fields.bytes();
      if (fields.is(InNode::domain)) node.domain = fields.bytes();
      if (fields.is(InNode::attribute)) read_attribute(fields.bytes(), node);
    }
    return node;
  }

  void read_attribute(std::string_view bytes, Node& node) {
    const std::string name(part_of(bytes, InAttribute::name));
    std::vector<float> list;
    std::vector<std::int64_t> wholes;
    for (Fields<InAttribute> fields(bytes); fields.next();) {
      if (fields.is(InAttribute::f)) node.reals[name] = fields.real();
      if (fields.is(InAttribute::i)) node.wholes[name] = fields.whole();
      if (fields.is(InAttribute::s)) node.texts[name] = fields.bytes();
      if (fields.is(InAttribute::t)) node.tensors[name] = read_tensor(fields.bytes());
      if (fields.is(InAttribute::floats)) fields.append_floats(list);
      if (fields.is(InAttribute::ints)) fields.append_wholes(wholes);
      if (fields.is(InAttribute::type)) {  // some writers leave out a value of 0
        const auto type = static_cast<AttributeType>(fields.whole());
        if (type == AttributeType::real) node.reals.emplace(name, 0.0F);
        if (type == AttributeType::whole) node.wholes.emplace(name, 0);
      }
    }
    for (const std::int64_t whole : wholes) list.push_back(static_cast<float>(whole));
    if (!list.empty())
      node.tensors[name] = {.shape = {std::ssize(list)}, .numbers = list, .whole = !wholes.empty()};
  }

  Tensor read_tensor(std::string_view bytes) {
    Tensor tensor;
    DataType type{};
    std::string_view raw;
    std::vector<std::int64_t> words;
    ByName<std::string> elsewhere;
    for (Fields<InTensor> fields(bytes); fields.next();) {
      if (fields.is(InTensor::dims)) fields.append_wholes(tensor.shape);
      if (fields.is(InTensor::data_type)) type = static_cast<DataType>(fields.whole());
      if (fields.is(InTensor::float_data)) fields.append_floats(tensor.numbers);
      if (fields.is(InTensor::double_data)) fields.append_doubles(tensor.numbers);
      if (fields.is(InTensor::int32_data)) fields.append_wholes(words);
      if (fields.is(InTensor::int64_data)) fields.append_wholes(words);
      if (fields.is(InTensor::raw_data)) raw = fields.bytes();
      if (fields.is(InTensor::external_data)) read_entry(fields.bytes(), elsewhere);
    }
    const std::size_t size = size_of(type);
    if (size == 0)
      return {.flaw = "is not of 16, 32 or 64-bit floats, or of 32 or 64-bit integers"};
    tensor.whole = !is_float(type);
    if (!elsewhere.empty()) raw = external_data(elsewhere);
    for (; raw.size() >= size; raw.remove_prefix(size)) {
      std::uint64_t bits = 0;  // little-endian
      for (std::size_t at = size; at-- > 0;) bits = bits << 8U | static_cast<std::uint8_t>(raw[at]);
      tensor.numbers.push_back(to_float(type, bits));
    }
    for (const std::int64_t word : words) tensor.numbers.push_back(to_float(type, word));
    tensor.flaw = flaw_of_shape(tensor);
    return tensor;
  }

  std::string_view external_data(ByName<std::string>& where) {
    const std::string_view file = read_beside_(where["location"]);
    const std::size_t offset = to_number<std::size_t>(where["offset"]).value_or(0);
    const std::string_view rest = file.substr(std::min(offset, file.size()));
    const std::size_t length = to_number<std::size_t>(where["length"]).value_or(rest.size());
    external_bytes_ += length;
    if (length > rest.size() || external_bytes_ > max_network_bytes) {
      throw Error(fmt::format("its weights do not fit in {}; export both files again",
                              in_quotes(where["location"])));
    }
    return rest.substr(0, length);
  }

  const ReadBeside& read_beside_;
  Model model_;
  std::size_t external_bytes_ = 0;
};

}  // namespace

Model parse(std::string_view bytes, const ReadBeside& read_beside) {
  if (bytes.starts_with("PK")) {
    throw Error("it is a zip file, as torch.save writes; use torch.onnx.export instead");
  }
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error("it is a Git LFS pointer; run git lfs pull");
  }
  try {
    return Parser(read_beside).read_model(bytes);
  } catch (const protozero::exception&) {
    throw Error("it is cut off or damaged, or is not ONNX");
  }
}

}  // namespace veld::onnx
