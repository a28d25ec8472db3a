// The numbers that onnx.proto gives to the fields and types that Veld uses.
#pragma once

#include <cstdint>

namespace veld::onnx {

enum class InModel : std::uint32_t {
  ir_version = 1,
  producer_name = 2,
  graph = 7,
  opset_import = 8,
  metadata_props = 14
};
enum class InOperatorSet : std::uint32_t { domain = 1, version = 2 };
enum class InEntry : std::uint32_t { key = 1, value = 2 };
enum class InGraph : std::uint32_t { node = 1, name = 2, initializer = 5, input = 11, output = 12 };
enum class InNode : std::uint32_t {
  input = 1,
  output = 2,
  name = 3,
  op_type = 4,
  attribute = 5,
  domain = 7
};
enum class InAttribute : std::uint32_t {
  name = 1,
  f = 2,
  i = 3,
  s = 4,
  t = 5,
  floats = 7,
  ints = 8,
  type = 20
};
enum class InTensor : std::uint32_t {
  dims = 1,
  data_type = 2,
  float_data = 4,
  int32_data = 5,
  int64_data = 7,
  name = 8,
  raw_data = 9,
  double_data = 10,
  external_data = 13
};
enum class InValueInfo : std::uint32_t { name = 1, type = 2 };
enum class InType : std::uint32_t { tensor_type = 1 };
enum class InTensorType : std::uint32_t { elem_type = 1, shape = 2 };
enum class InShape : std::uint32_t { dim = 1 };
enum class InDimension : std::uint32_t { dim_value = 1, dim_param = 2 };

enum class AttributeType : std::int32_t { real = 1, whole = 2, text = 3 };
enum class DataType : std::int32_t {
  float32 = 1,
  int32 = 6,
  int64 = 7,
  boolean = 9,
  float16 = 10,
  float64 = 11
};

constexpr bool is_float(DataType type) {
  return type == DataType::float16 || type == DataType::float32 || type == DataType::float64;
}

}  // namespace veld::onnx
