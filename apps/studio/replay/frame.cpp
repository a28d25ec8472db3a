#include "replay/frame.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "replay/scene_coordinates.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

static_assert(std::endian::native == std::endian::little, "frames are sent as they lie in memory");

/// Where each array of a frame starts, for `count` agents.
struct Layout {
  explicit Layout(std::size_t count)
      : positions(count * sizeof(AgentId)),
        rotations(positions + count * sizeof(Vec3)),
        states(rotations + count * sizeof(Quaternion)),
        size(states + count * sizeof(std::uint32_t)) {}

  std::size_t positions;
  std::size_t rotations;
  std::size_t states;
  std::size_t size;
};

template <class Item>
Strided<Item> array_at(std::string& bytes, std::size_t start, std::size_t first) {
  return {reinterpret_cast<Item*>(bytes.data() + start + first * sizeof(Item))};
}

template <class Item>
void append_bytes(std::string& bytes, const Item& item) {
  bytes.append(reinterpret_cast<const char*>(&item), sizeof(Item));
}

template <class Item>
Item item_at(const std::string& bytes, std::size_t start, std::size_t index) {
  Item item;
  std::memcpy(&item, bytes.data() + start + index * sizeof(Item), sizeof(Item));
  return item;
}

/// With its lowest bits made 0.
float coarse(float number, unsigned bits) {
  const std::uint32_t half = 1U << (bits - 1);
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(number) + half) >> bits << bits);
}

}  // namespace

void read_frame(const World& world, Frame& frame) {
  const std::size_t population = world.population();
  const Layout layout(population);
  std::string& bytes = frame.agents;
  bytes.resize(layout.size);
  Json counts = Json::array();
  Json in_states = Json::array();
  std::size_t done = 0;
  for (const SpeciesInfo& species : world.species()) {
    const AgentArrays arrays{.id = array_at<AgentId>(bytes, 0, done),
                             .position = array_at<Vec3>(bytes, layout.positions, done),
                             .rotation = array_at<Quaternion>(bytes, layout.rotations, done),
                             .state = array_at<std::uint32_t>(bytes, layout.states, done)};
    const std::size_t count = world.read(species.name, arrays, population - done);
    counts.push_back(count);
    std::vector<std::uint32_t> tally(species.states.size());
    for (const std::size_t end = done + count; done < end; ++done)
      ++tally[item_at<std::uint32_t>(bytes, layout.states, done)];
    in_states.push_back(tally);
  }
  if (const Vec3 origin = world.origin(); origin != Vec3{}) {
    for (std::size_t row = 0; row < done; ++row) {
      const Vec3 position = item_at<Vec3>(bytes, layout.positions, row) + origin;
      std::memcpy(&bytes[layout.positions + row * sizeof(Vec3)], &position, sizeof(Vec3));
    }
  }
  frame.status = {{"step", world.steps()},
                  {"time", world.time()},
                  {"counts", std::move(counts)},
                  {"in_states", std::move(in_states)}};
}

void thin_out(Frame& frame, std::size_t one_in) {
  const std::string& all = frame.agents;
  const Layout layout(all.size() / Layout(1).size);
  std::array<std::string, 4> arrays;
  std::size_t row = 0;
  for (Json& count : frame.status["counts"]) {
    std::size_t kept = 0;
    for (const std::size_t end = row + count.get<std::size_t>(); row < end; ++row) {
      const auto id = item_at<AgentId>(all, 0, row);
      if (id.index % one_in != 0) continue;
      const auto [x, y, z] = item_at<Vec3>(all, layout.positions, row);
      const auto [i, j, k, w] = item_at<Quaternion>(all, layout.rotations, row);
      append_bytes(arrays[0], id);
      append_bytes(arrays[1], Vec3{coarse(x, 8), coarse(y, 8), coarse(z, 8)});
      append_bytes(arrays[2],
                   Quaternion{coarse(i, 16), coarse(j, 16), coarse(k, 16), coarse(w, 16)});
      append_bytes(arrays[3], item_at<std::uint32_t>(all, layout.states, row));
      ++kept;
    }
    count = kept;
  }
  frame.agents = arrays[0] + arrays[1] + arrays[2] + arrays[3];
}

std::string with_length(std::string_view bytes) {
  std::string block;
  append_bytes(block, static_cast<std::uint32_t>(bytes.size()));
  return block.append(bytes);
}

std::string json_block(const Json& json) {
  std::string text = json_line(json);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  return with_length(text);
}

std::string name_of(const FieldView& field) {
  return fmt::format("{} {}", field.species, field.state);
}

std::string grid_values(const World& world, std::string_view name) {
  Words known;
  for (const GridView& grid : world.grids()) {
    known.push_back(grid.name);
    if (grid.name != name) continue;
    return {reinterpret_cast<const char*>(grid.values.data()), grid.values.size_bytes()};
  }
  for (const FieldView& field : world.flow_fields()) {
    if (name_of(field) != name) continue;
    const TileMap& map = *world.map();
    std::string bytes;
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        const float cost = field.cost(in_game(world, centre_of({x, y})));
        append_bytes(bytes, std::isfinite(cost) ? cost : -1.0F);
      }
    }
    return bytes;
  }
  throw_unknown("grid", name, known);
}

std::string debug_lines(const World& world, const DebugView& view) {
  constexpr std::size_t most_lines = 200'000;
  std::vector<DebugLine> lines;
  world.draw(lines, {view.layers, in_game(world, view.centre), view.range});
  if (lines.size() > most_lines) lines.resize(most_lines);
  std::string bytes;
  for (const DebugLine& line : lines) {
    append_bytes(bytes, in_scene(world, line.from));
    append_bytes(bytes, in_scene(world, line.to));
    append_bytes(bytes, line.colour);
  }
  return bytes;
}

}  // namespace veld::studio
