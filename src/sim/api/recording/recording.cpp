
#include "base/binary_file.hpp"
#include "base/boxed.hpp"
#include "sim/api/recording/recorder.hpp"
#include "sim/persistence/saved_world.hpp"

namespace veld {
namespace {

constexpr FileFormat recording_kind{"VELDTAPE", "recording", saved_format_version};

const RecordingData& recorded(const Boxed<RecordingData>& boxed) {
  const RecordingData& data = *boxed;
  if (data.frames.empty())
    throw Error("the recording is empty; get one from World::stop_recording");
  return data;
}

}  // namespace

bool Recording::empty() const { return data_->frames.empty(); }
std::uint64_t Recording::first_step() const { return recorded(data_).frames[0].snapshot.steps(); }
std::uint64_t Recording::last_step() const { return recorded(data_).last_step; }

std::vector<std::byte> Recording::to_bytes() const {
  Bytes content;
  Archive archive(content);
  const_cast<RecordingData&>(recorded(data_))
      .transfer(archive);  // NOLINT(*-const-cast): it is only read
  return wrap_file(recording_kind, content);
}

Recording Recording::from_bytes(std::span<const std::byte> bytes, std::string_view name) {
  return about_file(name, [&] {
    Archive archive(unwrap_file(recording_kind, bytes).content, Archive::Origin::foreign);
    Recording recording;
    recording.data_->name = name;
    recording.data_->transfer(archive);
    archive.require(archive.unread().empty(), "a length");
    return recording;
  });
}

}  // namespace veld

template class veld::Boxed<veld::RecordingData>;
