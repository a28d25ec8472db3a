#include "binding.hpp"

namespace veld::python {
namespace {

py::object error_class(const char* name) { return py::module_::import("veld.errors").attr(name); }

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const ErrorKind kind = error.kind();
    const py::object type = kind == ErrorKind::out_of_memory
                                ? py::reinterpret_borrow<py::object>(PyExc_MemoryError)
                            : kind == ErrorKind::stale_id ? error_class("StaleIdError")
                            : kind == ErrorKind::busy     ? error_class("BusyError")
                                                          : error_class("Error");
    // A quoted line may be in any encoding.
    PyErr_SetObject(type.ptr(), py::bytes(error.what()).attr("decode")("utf-8", "replace").ptr());
  }
}

}  // namespace

Numbers<std::uint64_t> whole_numbers(const py::object& given) {
  const py::array array = py::module_::import("numpy").attr("asarray")(given);
  const char kind = array.dtype().kind();
  if (array.size() > 0 && kind != 'u' && (kind != 'i' || array.attr("min")() < py::int_(0))) {
    throw Error(
        "an id, a key or a power is a whole number, and not negative; for a mask, give ids[mask]");
  }
  return Numbers<std::uint64_t>(array);
}

std::vector<AgentId> ids_in(const py::object& given) {
  const Numbers<std::uint64_t> numbers = whole_numbers(given);
  std::vector<AgentId> ids(numbers.size());
  std::transform(numbers.data(), numbers.data() + numbers.size(), ids.begin(),
                 AgentId::from_number);
  return ids;
}

Numbers<std::uint64_t> numbers_of(const std::vector<AgentId>& ids) {
  std::vector<std::uint64_t> numbers(ids.size());
  std::ranges::transform(ids, numbers.begin(), std::mem_fn(&AgentId::number));
  return copy_of(numbers, {numbers.size()});
}

std::vector<Vec3> vectors_in(const Numbers<float>& array) {
  const py::ssize_t width = array.ndim() == 0 ? 0 : array.shape(array.ndim() - 1);
  if (width != 2 && width != 3) throw Error("a point or a vector has 2 or 3 numbers");
  std::vector<Vec3> vectors(array.size() / width);
  const float* next = array.data();
  for (Vec3& vector : vectors) {
    vector = {next[0], next[1], width == 3 ? next[2] : 0};
    next += width;
  }
  return vectors;
}

Numbers<float> array_of(std::span<const Vec3> vectors, int dimensions) {
  Numbers<float> array(Extents{vectors.size(), static_cast<std::size_t>(dimensions)});
  float* next = array.mutable_data();
  for (const auto [x, y, z] : vectors) {
    *next++ = x;
    *next++ = y;
    if (dimensions == 3) *next++ = z;
  }
  return array;
}

Vec3 one_vector(const Numbers<float>& array) {
  if (array.ndim() != 1) throw Error("a point or a vector has 2 or 3 numbers");
  return vectors_in(array)[0];
}

py::tuple tuple_of(Vec3 point, int dimensions) {
  if (dimensions == 2) return py::make_tuple(point.x, point.y);
  return py::make_tuple(point.x, point.y, point.z);
}

py::bytes as_python(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::span<const std::byte> bytes_in(const py::bytes& bytes) {
  return std::as_bytes(std::span(PyBytes_AsString(bytes.ptr()), py::len(bytes)));
}

void warn_of(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    py::module_::import("warnings").attr("warn")(to_string(warning), error_class("SceneWarning"));
  }
}

void Interruptible::operator()() {
  const auto now = std::chrono::steady_clock::now();
  if (now - looked_ < std::chrono::milliseconds(100)) return;
  looked_ = now;
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  py::module_::import("veld.workers").attr("raise_if_abandoned")();
}

}  // namespace veld::python

// NOLINTNEXTLINE(*-macro-*, readability-*, misc-*): it is pybind11's own
PYBIND11_MODULE(_core, module) {
  using namespace veld::python;
  py::register_local_exception_translator(translate);
  module.attr("__version__") = VELD_VERSION;
  add_scenes(module);
  add_worlds(module);
  add_experiments(module);
  add_rules(module);
}
