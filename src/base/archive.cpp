#include "base/archive.hpp"

#include "veld/error.hpp"

#include "base/digest.hpp"

namespace veld {

void Archive::refuse(std::string_view what) {
  throw Error("it is damaged: " + std::string(what) + " in it makes no sense; use an earlier copy");
}

std::span<const std::byte> Archive::take(std::size_t bytes) {
  require(bytes <= unread_.size(), "a length");
  const std::span<const std::byte> taken = unread_.first(bytes);
  unread_ = unread_.subspan(bytes);
  return taken;
}

void Archive::write(std::span<const std::byte> bytes) {
  if (digests()) return digest_->add_bytes(bytes);
  written_->insert(written_->end(), bytes.begin(), bytes.end());
}

void Archive::copy(void* memory, std::size_t bytes) {
  if (bytes == 0) return;
  if (reads()) {
    std::memcpy(memory, take(bytes).data(), bytes);
  } else {
    write({static_cast<const std::byte*>(memory), bytes});
  }
}

void Archive::size(std::size_t& number) {
  std::uint64_t wide = number;
  one(wide);
  if (reads()) number = static_cast<std::size_t>(wide);
  require(number == wide, "a size");
}

std::size_t Archive::count(std::size_t written, std::size_t least_bytes_each) {
  size(written);
  require(written <= unread_.size() / least_bytes_each, "a count");
  return written;
}

std::string_view Archive::text(std::string_view written) {
  const std::size_t length = count(written.size());
  if (reads()) return {reinterpret_cast<const char*>(take(length).data()), length};
  write(std::as_bytes(std::span(written.data(), written.size())));
  return written;
}

void Archive::one(std::string& words) {
  const std::string_view stored = text(words);
  if (reads()) words = stored;
}

}  // namespace veld
