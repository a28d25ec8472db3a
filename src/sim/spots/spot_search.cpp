#include "sim/spots/spot_search.hpp"

#include <algorithm>

namespace veld {

class SpotSearch::Run {
 public:
  Run(SpotSearch& memory, const SpotQuery& query)
      : memory_(memory),
        query_(query),
        lattice_(query.around, query.body, query.rules.spacing),
        tests_(query, memory.finder_) {
    memory.nodes_.clear();
    memory.heap_.clear();
  }

  Result find() {
    const std::optional<PlaceFacts> present = judge_present();
    if (const std::optional<LatticeBox> cells = all_cells()) add_box(*cells, {});
    for (const Vec3 point : query_.rules.points) add_point(to_point(point));

    Array<Waiting>& heap = memory_.heap_;
    while (!heap.empty()) {
      std::pop_heap(heap.begin(), heap.end());
      Node node = memory_.nodes_[heap.back().node];
      heap.pop_back();
      if (node.stage == Node::walked) return {node.facts, spent_};
      if (node.stage == Node::box) {
        split(node);
      } else if (node.stage == Node::unfitted) {
        if (const std::optional<Point> place = place_in(node.cells.low))
          add_place(*place, node.facts);
      } else if (has_way(node.facts)) {
        add({.facts = node.facts, .stage = Node::walked}, promise_of(node.facts));
      }
    }
    return {present, spent_};
  }

  std::vector<Explanation::Spot::Candidate> survey() {
    std::vector<Explanation::Spot::Candidate> all;
    const auto add_verdict = [&](std::optional<Point> place) {
      if (const auto facts = place ? tests_.facts_of(*place) : std::nullopt)
        all.push_back(verdict_on(*facts));
    };
    for (const Vec3 point : query_.rules.points) add_verdict(lattice_.place_at(to_point(point)));
    if (const std::optional<LatticeBox> cells = all_cells()) {
      for (std::int32_t z = cells->low[2]; z <= cells->high[2]; ++z) {
        for (std::int32_t y = cells->low[1]; y <= cells->high[1]; ++y) {
          for (std::int32_t x = cells->low[0]; x <= cells->high[0]; ++x)
            add_verdict(lattice_.place_in({x, y, z}));
        }
      }
    }
    std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
      return a.verdict != b.verdict ? a.verdict < b.verdict : a.score > b.score;
    });
    return all;
  }

 private:
  static constexpr std::int64_t tests_a_way = 16;

  [[nodiscard]] std::optional<LatticeBox> all_cells() const {
    if (!query_.rules.points.empty()) return std::nullopt;
    return lattice_.cells_within(query_.asker.centre, query_.rules.radius);
  }

  /// The most that it may score. Nothing if that is not enough.
  std::optional<float> promise_of(const PlaceFacts& facts) const {
    const std::optional<float> score = tests_.best_score(facts);
    return score && to_beat_ && *score <= *to_beat_ ? std::nullopt : score;
  }

  void add(const Node& node, std::optional<float> score) {
    if (!score) return;
    memory_.heap_.push_back(
        {*score, node.facts.distance, static_cast<std::uint32_t>(memory_.nodes_.size())});
    std::push_heap(memory_.heap_.begin(), memory_.heap_.end());
    memory_.nodes_.push_back(node);
  }

  /// The same as `promise_of`, after all the tests that are cheaper than a way. It stops at the
  /// first that the place fails.
  std::optional<float> screen(PlaceFacts& facts) {
    ++spent_;
    std::optional<float> score = promise_of(facts);
    if (!score || tests_.is_taken(facts.place())) return std::nullopt;
    for (std::size_t target = 0; score && target < query_.targets.size(); ++target) {
      if (((tests_.sights() & ~facts.tested) >> target & 1) == 0) continue;
      ++spent_;
      tests_.test_sight(target, facts);
      score = promise_of(facts);
    }
    return score;
  }

  bool has_way(PlaceFacts& facts) {
    spent_ += tests_a_way;
    return tests_.test_way(facts);
  }

  std::optional<PlaceFacts> judge_present() {
    const std::optional<Point>& present = query_.asker.present;
    const std::optional<Point> place = present ? lattice_.place_at(*present) : std::nullopt;
    if (!place || length(*place - *present) > 0.01F + query_.body.radius / 16) return std::nullopt;
    std::optional<PlaceFacts> facts = tests_.facts_of(*present);
    if (!facts || !screen(*facts) || !has_way(*facts)) return std::nullopt;
    const std::optional<float> score = promise_of(*facts);
    if (!score) return std::nullopt;
    to_beat_ = *score + query_.rules.stick;
    return facts;
  }

  /// What is known of the sight of a box holds for all that is in it.
  static void inherit(const PlaceFacts& outer, PlaceFacts& facts) {
    facts.tested = outer.tested;
    facts.seen = outer.seen;
  }

  void add_box(const LatticeBox& cells, const PlaceFacts& outer) {
    std::optional<PlaceFacts> facts = tests_.facts_of(lattice_.bounds_of(cells));
    if (!facts) return;
    inherit(outer, *facts);
    add({*facts, cells, cells.low == cells.high ? Node::unfitted : Node::box}, promise_of(*facts));
  }

  void add_place(Point place, const PlaceFacts& outer) {
    std::optional<PlaceFacts> facts = tests_.facts_of(place);
    if (!facts || (to_beat_ && place.parts == query_.asker.present->parts)) return;
    inherit(outer, *facts);
    const std::optional<float> score = screen(*facts);
    add({.facts = *facts, .stage = Node::sighted}, score);
  }

  /// A designer's point stands in the heap as a cell would, so that it is fitted only if need be.
  void add_point(Point point) {
    const std::optional<PlaceFacts> facts = tests_.facts_of(lattice_.bounds_round(point));
    const LatticeCell number{points_++, 0, 0};
    if (facts) add({*facts, {number, number}, Node::unfitted}, promise_of(*facts));
  }

  std::optional<Point> place_in(LatticeCell cell) {
    ++spent_;
    const auto fit = [&] {
      const std::vector<Vec3>& points = query_.rules.points;
      return points.empty()
                 ? lattice_.place_in(cell)
                 : lattice_.place_at(to_point(points[static_cast<std::size_t>(cell[0])]));
    };
    if (query_.shared == nullptr) return fit();
    const auto word = [&](std::size_t axis) { return static_cast<std::uint32_t>(cell[axis]); };
    return query_.shared->places.get({word(0), word(1), word(2), query_.lattice}, fit);
  }

  void split(Node& node) {
    ++spent_;
    const auto [low, high] = node.cells;
    LatticeCell middle{};
    unsigned long_axes = 0;
    std::int64_t cells = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      middle[axis] = low[axis] + (high[axis] - low[axis]) / 2;
      long_axes |= (high[axis] > low[axis] ? 1U : 0U) << axis;
      cells *= std::min(high[axis] - low[axis] + 1, 1024);
    }
    // With a place to beat, few boxes get as far as their lines of sight.
    if (cells > 4 && !to_beat_) {
      const std::uint16_t before = node.facts.tested;
      tests_.test_open_ground(node.facts);
      if (node.facts.tested != before && !promise_of(node.facts)) return;
    }
    for (unsigned upper = 0; upper < 8; ++upper) {
      if ((upper & ~long_axes) != 0) continue;
      LatticeBox part{low, middle};
      for (unsigned axis = 0; axis < 3; ++axis) {
        if ((upper >> axis & 1U) == 0) continue;
        part.low[axis] = middle[axis] + 1;
        part.high[axis] = high[axis];
      }
      add_box(part, node.facts);
    }
  }

  Explanation::Spot::Candidate verdict_on(PlaceFacts facts) {
    using Verdict = Explanation::Spot::Verdict;
    const Vec3 position = to_vec3(facts.place());
    for (std::size_t target = 0; target < query_.targets.size(); ++target) {
      if ((tests_.sights() >> target & 1) != 0) tests_.test_sight(target, facts);
    }
    if (!tests_.best_score(facts)) return {position, Verdict::ruled_out};
    if (tests_.is_taken(facts.place())) return {position, Verdict::taken};
    if (!tests_.test_way(facts)) return {position, Verdict::no_way};
    const std::optional<float> score = tests_.best_score(facts);
    if (!score) return {position, Verdict::ruled_out};
    return {position, Verdict::scored, *score, facts.walk.value_or(0)};
  }

  SpotSearch& memory_;
  const SpotQuery& query_;
  PlaceLattice lattice_;
  PlaceTests tests_;
  std::optional<float> to_beat_;  // if the place that it has still serves
  std::int32_t points_ = 0;
  std::int64_t spent_ = 1;
};

SpotSearch::Result SpotSearch::find(const SpotQuery& query) { return Run(*this, query).find(); }

std::vector<Explanation::Spot::Candidate> SpotSearch::survey(const SpotQuery& query) {
  return Run(*this, query).survey();
}

}  // namespace veld
