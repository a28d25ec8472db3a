// State as bytes. One function says what a thing is made of, and serves to write it and to read it:
//
//     void transfer(Archive& archive, Birth& birth) { archive(birth.position, birth.velocity); }
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/vec.hpp"
#include "veld/agent_id.hpp"
#include "veld/tile_map.hpp"

namespace veld {

static_assert(std::endian::native == std::endian::little,
              "an archive holds numbers as memory does");

class Digest;

using Bytes = std::vector<std::byte>;

/// Whether a type's bytes are the same on every machine, and any bytes are a value of it. Such a
/// type has no padding, bool, pointer or `size_t`. Arrays of it are copied whole.
template <class T>
inline constexpr bool is_packed = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <>
inline constexpr bool is_packed<std::byte> = true;
template <>
inline constexpr bool is_packed<Vec3> = true;
template <>
inline constexpr bool is_packed<Point> = true;
template <>
inline constexpr bool is_packed<Tile> = true;
template <>
inline constexpr bool is_packed<AgentId> = true;

class Archive {
 public:
  /// Bytes that Veld wrote in this process are its own. Any others may hold anything.
  enum class Origin { own, foreign };

  /// Adds to the end of `bytes`.
  explicit Archive(Bytes& bytes) : written_(&bytes) {}
  /// Adds to a digest what it would have written.
  explicit Archive(Digest& digest) : digest_(&digest) {}
  Archive(std::span<const std::byte> bytes, Origin origin) : unread_(bytes), origin_(origin) {}

  [[nodiscard]] bool reads() const { return written_ == nullptr && digest_ == nullptr; }
  /// A digest leaves out what is stored but cannot change what happens next.
  [[nodiscard]] bool digests() const { return digest_ != nullptr; }
  /// Whether what is read needs the checks that take time.
  [[nodiscard]] bool validates() const { return origin_ == Origin::foreign; }
  [[nodiscard]] std::span<const std::byte> unread() const { return unread_; }
  /// Of the format. It is the newest, unless what is read has said otherwise.
  [[nodiscard]] std::uint32_t version() const { return version_; }
  void set_version(std::uint32_t version) { version_ = version; }
  /// Takes what can be made again, but is dear to make. Only a snapshot in memory has one, so its
  /// bytes are always Veld's own. Without one, whoever reads has to make that again.
  [[nodiscard]] Archive* cache() const { return cache_; }
  void set_cache(Archive* cache) { cache_ = cache; }
  /// Throws `Error`, which says that `what` makes no sense, if it reads and this is not `sound`.
  void require(bool sound, std::string_view what) const {
    if (!sound && reads()) refuse(what);
  }

  template <class... Items>
  void operator()(Items&... items) {
    (one(items), ...);
  }

  /// The items alone, without their count.
  template <class Item>
  void items(Item* first, std::size_t count) {
    if constexpr (is_packed<Item>) {
      copy(first, count * sizeof(Item));
    } else {
      for (std::size_t i = 0; i < count; ++i) one(first[i]);
    }
  }

  /// Passes over bytes that are read.
  void skip(std::size_t bytes) { take(bytes); }

  /// For a `size_t`, which is not as wide everywhere.
  void size(std::size_t& number);
  /// Writes a count, or returns the one that was written. There must be bytes for that many items.
  [[nodiscard]] std::size_t count(std::size_t written, std::size_t least_bytes_each = 1);
  /// The same for text. What it returns is a part of the bytes that are read.
  [[nodiscard]] std::string_view text(std::string_view written);

  /// An enum whose values run from 0 to `last`.
  template <class Enum>
  void choice(Enum& value, Enum last) {
    auto number = static_cast<std::uint8_t>(value);
    one(number);
    require(number <= static_cast<std::uint8_t>(last), "a choice");
    if (reads()) value = static_cast<Enum>(number);
  }

 private:
  [[noreturn]] static void refuse(std::string_view what);
  std::span<const std::byte> take(std::size_t bytes);
  void write(std::span<const std::byte> bytes);
  void copy(void* memory, std::size_t bytes);

  template <class Item>
  void one(Item& item) {
    if constexpr (is_packed<Item>) {
      copy(&item, sizeof item);
    } else {
      transfer(*this, item);
    }
  }
  void one(bool& truth) { choice(truth, true); }
  void one(std::string& words);

  template <class Item, std::size_t N>
  void one(std::array<Item, N>& array) {
    items(array.data(), N);
  }

  template <class Item, class Memory>
  void one(std::vector<Item, Memory>& array) {
    const std::size_t wanted = count(array.size(), is_packed<Item> ? sizeof(Item) : 1);
    if (is_packed<Item> || wanted < array.size()) array.resize(wanted);
    items(array.data(), array.size());
    while (array.size() < wanted) one(array.emplace_back());  // so a false count takes no memory
  }

  template <class Item>
  void one(std::optional<Item>& maybe) {
    bool present = maybe.has_value();
    one(present);
    if (present) return one(maybe ? *maybe : maybe.emplace());
    if (reads()) maybe.reset();
  }

  Bytes* written_ = nullptr;
  Digest* digest_ = nullptr;
  Archive* cache_ = nullptr;
  std::span<const std::byte> unread_;
  Origin origin_ = Origin::own;
  std::uint32_t version_ = ~std::uint32_t{0};
};

}  // namespace veld
