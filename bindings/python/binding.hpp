// What the parts of the module share.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>
#include <span>
#include <vector>

#include "veld/veld.hpp"

/// Any `str` is a name, and a `veld.Handle` is one that also knows its place.
template <class Of>
struct pybind11::detail::type_caster<veld::Handle<Of>> {
  PYBIND11_TYPE_CASTER(veld::Handle<Of>, const_name("str"));

  bool load(handle given, bool convert) {
    make_caster<std::string_view> text;
    if (!text.load(given, convert)) return false;
    value.name = cast_op<std::string_view>(text);
    if (PyUnicode_CheckExact(given.ptr()) == 0)
      value.place = getattr(given, "_place", int_(0)).template cast<std::uint32_t>();
    return true;
  }
};

namespace veld::python {

namespace py = pybind11;
using py::literals::operator""_a;

/// Whatever NumPy can turn into such an array.
template <class Item>
using Numbers = py::array_t<Item, py::array::c_style | py::array::forcecast>;

using MaybeVectors = std::optional<Numbers<float>>;
using Extents = std::vector<std::size_t>;

/// Every array that leaves is a copy, so none can dangle.
template <class Item>
Numbers<Item> copy_of(const std::vector<Item>& items, const Extents& shape) {
  return Numbers<Item>(shape, items.data());
}

/// Refuses what a cast would misread: a mask, a fraction or a negative number.
Numbers<std::uint64_t> whole_numbers(const py::object& given);
std::vector<AgentId> ids_in(const py::object& given);
Numbers<std::uint64_t> numbers_of(const std::vector<AgentId>& ids);

/// Nobody is `None`.
using MaybeId = std::optional<std::uint64_t>;
inline AgentId id_from(MaybeId number) {
  return number ? AgentId::from_number(*number) : AgentId{};
}
inline MaybeId number_of(AgentId id) { return id ? MaybeId(id.number()) : std::nullopt; }

/// From an array whose last axis has 2 or 3 numbers.
std::vector<Vec3> vectors_in(const Numbers<float>& array);
Numbers<float> array_of(std::span<const Vec3> vectors, int dimensions);
Vec3 one_vector(const Numbers<float>& array);
py::tuple tuple_of(Vec3 point, int dimensions);

template <class... Fields>
py::object record(const char* kind, Fields&&... fields) {
  return py::module_::import("veld.records").attr(kind)(std::forward<Fields>(fields)...);
}

py::bytes as_python(std::span<const std::byte> bytes);
std::span<const std::byte> bytes_in(const py::bytes& bytes);

void warn_of(const std::vector<Diagnostic>& warnings);

/// Lets Ctrl-C end a loop that has let go of the GIL.
class Interruptible {
 public:
  void operator()();

 private:
  std::chrono::steady_clock::time_point looked_ = std::chrono::steady_clock::now();
};

/// For one Python thread at a time, since its calls let go of the GIL.
template <class Thing>
class Exclusive {
 public:
  /// It is made and ended with the GIL.
  class Use {
   public:
    explicit Use(Exclusive& owner) : owner_(owner) {
      if (owner.in_use_) throw Error("another thread is using this world", ErrorKind::busy);
      owner.in_use_ = true;
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { owner_.in_use_ = false; }

    Thing* operator->() const { return &owner_.thing_; }
    Thing& operator*() const { return owner_.thing_; }

   private:
    Exclusive& owner_;
  };

  explicit Exclusive(Thing thing) : thing_(std::move(thing)) {}
  [[nodiscard]] Use use() { return Use(*this); }

  /// Calls `work(thing)` while other Python threads run.
  template <class Work>
  auto without_gil(const Work& work) {
    const Use held(*this);
    const py::gil_scoped_release released;
    return work(thing_);
  }

 private:
  Thing thing_;
  bool in_use_ = false;
};

using PyWorld = Exclusive<World>;

void add_scenes(py::module_& module);
void add_worlds(py::module_& module);
void add_commands(py::module_& module, py::class_<PyWorld>& world);
void add_levels(py::module_& module, py::class_<PyWorld>& world);
void add_experiments(py::module_& module);
void add_rules(py::module_& module);

}  // namespace veld::python
