
#include "sim/bodies/tile.hpp"
#include "sim/steering/per_agent.hpp"

namespace veld {

void follow_lines(const SteerJob& job, const CompiledBehaviour& behaviour, chase::Method method,
                  std::uint32_t number) {
  using LineWords = std::array<std::uint32_t, Herd::line_words>;
  Herd& herd = job.herd;
  const Terrain terrain = job.around.level.terrain();
  const chase::TileRules rules{method, job.body.diagonals};
  const auto next = behaviour.aim == Aim::leave ? chase::next_tile_away : chase::next_tile;
  const Reading* reading = behaviour.sense ? &job.percepts.readings[*behaviour.sense] : nullptr;
  const std::span columns =
      std::span(herd.lines).subspan(number * Herd::line_words, Herd::line_words);

  for (Channel& part : job.buffers.line_move) part.fill(0);
  for (std::size_t at = 0; at < job.count; ++at) {
    const std::size_t row = job.first + at;
    if (!TileBody::is_due(herd, row) || job.buffers.weights[at] == 0) continue;
    if (reading != nullptr && reading->count[at] == 0) continue;
    const Point position = herd.get(herd.position, row);
    const Point offset =
        reading != nullptr
            ? Point{{reading->to_nearest[0][at], reading->to_nearest[1][at], 0}}
            : offset_between(position,
                             point_of(behaviour, job.buffers.live_at, at, job.settings.space),
                             job.settings.space);
    LineWords words{};
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = columns[i][row];
    auto line = std::bit_cast<chase::Line>(words);
    const Tile from = tile_at(position);
    const Tile move = next(from, tile_at(position + offset), line, rules) - from;
    words = std::bit_cast<LineWords>(line);
    for (std::size_t i = 0; i < words.size(); ++i) columns[i][row] = words[i];

    if (!TileBody::is_open_move(job, job.around, terrain, from, move)) continue;
    job.buffers.line_move[0][at] = static_cast<float>(move.x);
    job.buffers.line_move[1][at] = static_cast<float>(move.y);
    herd.set(herd.body_vectors[TileBody::missed], row, {});
  }
}

}  // namespace veld
