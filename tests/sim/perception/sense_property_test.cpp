// Every mix of a sense's attributes against a search of every pair, from sparse to one spot.
#include <algorithm>
#include <array>
#include <numbers>
#include <optional>
#include <span>

#include "worlds.hpp"

namespace veld::worlds {
namespace {

enum class Blocker { none, tiles, obstacles };

struct Rectangle {
  Vec3 low;
  Vec3 high;
};

constexpr Vec3 field{40, 30, 12};
constexpr std::array<Rectangle, 3> stage_walls = {
    {{{19, 4}, {20, 26}}, {{5, 14}, {15, 15}}, {{27, 8}, {30, 11}}}};

/// Whether a line meets a rectangle that is grown by `slack`.
bool meets(Vec3 from, Vec3 to, const Rectangle& wall, double slack) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Vec3::x, &Vec3::y}) {
    const double way = double{to.*axis} - from.*axis;
    const double low = wall.low.*axis - slack - from.*axis;
    const double high = wall.high.*axis + slack - from.*axis;
    if (way == 0 && (low > 0 || high < 0)) return false;
    if (way == 0) continue;
    enters = std::max(enters, std::min(low / way, high / way));
    leaves = std::min(leaves, std::max(low / way, high / way));
  }
  return enters <= leaves;
}

struct Stage {
  int dimensions;
  bool wraps;
  Blocker blocker;

  explicit Stage(Random& random)
      : dimensions(random.one_of({2, 2, 3})),
        wraps(random.below(3) == 0),
        blocker(dimensions == 3 || wraps
                    ? Blocker::none
                    : random.one_of({Blocker::none, Blocker::tiles, Blocker::obstacles})) {}

  [[nodiscard]] bool hides(Vec3 from, Vec3 to, double slack) const {
    return blocker != Blocker::none &&
           std::any_of(stage_walls.begin(), stage_walls.end(),
                       [&](const auto& wall) { return meets(from, to, wall, slack); });
  }

  [[nodiscard]] std::string text() const {
    if (blocker == Blocker::tiles) {
      std::string rows;
      for (int y = 0; y < 30; ++y, rows += '\n') {
        for (int x = 0; x < 40; ++x)
          rows += hides(centre_of({x, y}), centre_of({x, y}), 0) ? '#' : '.';
      }
      return "<world><map>\n" + rows + "</map></world>";
    }
    std::string all = "<world space='" + std::to_string(dimensions) + "d' edges='" +
                      (wraps ? "wrap" : "open") + "' size='" +
                      (dimensions == 2 ? "40 30" : "40 30 12") + "'/>";
    for (const Rectangle& wall :
         std::span(stage_walls).first(blocker == Blocker::none ? 0 : stage_walls.size())) {
      const Vec3 size = wall.high - wall.low;
      all += "<obstacle at='" + Value((wall.low + wall.high) * 0.5F).text + "' size='" +
             Value(size).text + "'/>";
    }
    return all;
  }

  /// In floats, so that ties are those of the world.
  [[nodiscard]] Vec3 offset(Vec3 from, Vec3 to) const {
    Vec3 way = to - from;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      if (wraps && std::abs(way.*axis) > field.*axis / 2)
        way.*axis -= std::copysign(field.*axis, way.*axis);
    }
    return way;
  }
};

float square_of(Vec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }

/// Even, in tight clumps, on a lattice, in two far camps, or on one spot.
class Layout {
 public:
  Layout(const Stage& stage, Random& random)
      : stage_(stage), random_(random), kind_(random.below(5)) {
    for (Vec3& centre : centres_) centre = free_place([&] { return anywhere(); });
  }

  [[nodiscard]] Vec3 next(std::size_t group) {
    return free_place([&] {
      const Vec3 at = anywhere();
      if (kind_ == 0 || random_.below(30) == 0) return at;
      if (kind_ == 1) return centres_[random_.below(3)] + random_.point(-2, 2, stage_.dimensions);
      if (kind_ == 2)
        return Vec3{std::floor(at.x / 2) + 10.5F, std::floor(at.y / 3) + 10.5F,
                    std::floor(at.z / 4)};
      return kind_ == 3 ? centres_[group % 2] + random_.point(-3, 3, stage_.dimensions)
                        : centres_[0];
    });
  }

 private:
  Vec3 anywhere() {
    return {random_.between(1, 39), random_.between(1, 29),
            stage_.dimensions == 3 ? random_.between(1, 11) : 0};
  }

  template <class Draw>
  Vec3 free_place(const Draw& draw) const {
    for (;;) {
      const Vec3 at = draw();
      const bool inside = at.x > 0 && at.x < 40 && at.y > 0 && at.y < 30 && at.z >= 0 && at.z < 12;
      if (inside && !stage_.hides(at, at, 0.3)) return at;
    }
  }

  const Stage& stage_;
  Random& random_;
  std::size_t kind_;
  std::array<Vec3, 3> centres_;
};

struct Person {
  AgentId id;
  Vec3 at;
  Vec3 heading;
  float team;
  float health;
  float target;  // 1 more than its index
};

std::vector<Person> people_of(const World& world) {
  std::vector<Person> all;
  for (const char* name : {"a", "b"}) {
    for (const Agent it : world.agents(name)) {
      all.push_back({it.id(), it.position(), it.pose().heading, it.var("team"), it.var("health"),
                     it.var("target")});
    }
  }
  return all;
}

bool suits(const std::string& teams, float own, float other) {
  return teams == "any" || (own == other) == (teams == "own");
}

struct Mix {
  float range;
  float fov;
  std::string teams;
  std::size_t nearest;
  bool sight;
  std::size_t where;  // a bit for each of its terms
  bool prefers;
  float stick;
  bool counts;
  bool aims;
  bool coheres;

  explicit Mix(Random& random)
      : range(random.one_of({1.5F, 6.0F, 14.0F, 500.0F})),
        fov(random.one_of({360.0F, 360.0F, 250.0F, 70.0F})),
        teams(random.one_of({"any", "any", "own", "other"})),
        nearest(random.one_of({0, 0, 0, 1, 3, 32})),
        sight(random.below(2) == 0),
        where(random.one_of({0, 0, 0, 1, 1, 2, 3, 5, 7})),
        prefers(random.below(4) == 0),
        stick(random.one_of({0.0F, 0.0F, 0.0F, 2.0F})),
        counts(random.below(2) == 0),
        aims(!counts || random.below(3) > 0),
        coheres(random.below(3) == 0) {}

  [[nodiscard]] std::string text() const {
    const std::array terms = {"s.health above 90", "s.distance above 1", "s.health != health"};
    std::string test;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if ((where >> i & 1U) != 0) test += (test.empty() ? "" : " and ") + std::string(terms[i]);
    }
    const auto given = [](bool wanted, const std::string& text) { return wanted ? text : ""; };
    return "<sense name='s' role='p' range='" + Value(range).text + "' fov='" + Value(fov).text +
           "' team='" + teams + "'" +
           given(nearest > 0, " nearest='" + std::to_string(nearest) + "'") +
           given(sight, " sight='true'") + given(where > 0, " where='" + test + "'") +
           given(prefers, " prefer='s.health'") + given(stick > 0, " stick='2'") +
           "/><brain><state name='go'>" + given(counts, "<change var='count' to='s.count'/>") +
           given(aims, "<change var='target' to='s.tag'/>") +
           given(coheres, "<cohere target='s'/>") + "</state></brain>";
  }

  [[nodiscard]] bool passes(const Person& self, const Person& other, float distance) const {
    return suits(teams, self.team, other.team) && ((where & 1U) == 0 || other.health > 90) &&
           ((where & 2U) == 0 || distance > 1) &&
           ((where & 4U) == 0 || other.health != self.health);
  }
};

struct Find {
  float square;
  const Person* who;
  Vec3 offset;
};

/// The nearest first. `slack` favours, or disfavours, those on the very edge of the view or a wall.
std::vector<Find> brute_force(const Person& self, const std::vector<Person>& all,
                              const Stage& stage, const Mix& mix, double slack) {
  const double least_cos = std::cos(mix.fov * std::numbers::pi / 360) - slack;
  std::vector<Find> finds;
  for (const Person& other : all) {
    const Vec3 way = stage.offset(self.at, other.at);
    const float square = square_of(way);
    if (other.id == self.id || square > mix.range * mix.range ||
        !mix.passes(self, other, std::sqrt(square)))
      continue;
    if (mix.fov < 360 && dot(way, self.heading) < norm(way) * least_cos) continue;
    if (!mix.sight || !stage.hides(self.at, other.at, -10 * slack))
      finds.push_back({square, &other, way});
  }
  std::sort(finds.begin(), finds.end(), [](const Find& a, const Find& b) {
    return std::pair(a.square, a.who->id.index) < std::pair(b.square, b.who->id.index);
  });
  return finds;
}

float best_of(const std::vector<Find>& finds, const Person& self, const Mix& mix) {
  std::optional<std::pair<float, bool>> best;
  float target = 0;
  for (const Find& find : finds) {
    const auto tag = static_cast<float>(find.who->id.index + 1);
    const bool sticks = mix.stick > 0 && tag == self.target;
    const float score = mix.prefers ? find.who->health : -std::sqrt(find.square);
    const std::pair merit(sticks ? score + mix.stick : score, sticks);
    if (best && !(merit > *best)) continue;
    best = merit;
    target = tag;
  }
  return target;
}

/// False if it cannot tell, as someone is on the very edge.
bool expect_reading(const Agent& after, const Person& self, const std::vector<Person>& all,
                    const Stage& stage, const Mix& mix) {
  std::vector<Find> finds = brute_force(self, all, stage, mix, -1e-5);
  if (brute_force(self, all, stage, mix, 1e-5).size() != finds.size()) return false;
  bool centre_is_exact = all.size() <= 1024;  // else it may be a sample's
  if (mix.nearest > 0 && finds.size() > mix.nearest) {
    centre_is_exact = finds[mix.nearest].square > finds[mix.nearest - 1].square * 1.001F;
    finds.resize(mix.nearest);
  }
  EXPECT_EQ(after.var("count"), mix.counts ? static_cast<float>(finds.size()) : 0);
  EXPECT_EQ(after.var("target"), mix.aims ? best_of(finds, self, mix) : 0);
  if (mix.coheres && centre_is_exact) {
    Vec3 centre{};
    for (const Find& find : finds)
      centre = centre + find.offset * (1 / static_cast<float>(finds.size()));
    EXPECT_THAT(after.velocity() * mix.range, is_near(centre, 2e-3));
  }
  return true;
}

World populated(const Stage& stage, const std::string& watcher, Layout& layout, Random& random,
                bool all_watch) {
  const std::string parts =
      " roles='p' public='health tag'><body speed='1' force='1e6' response='0' radius='0.01'/>"
      "<vars team='0' health='0' tag='0' count='0' target='0'/>";
  const std::vector<std::string_view> targets = simd_targets();
  World world = world_of(stage.text() + "<species name='a'" + parts + watcher +
                             "</species><species name='b'" + parts + "</species>",
                         {.simd = std::string(targets[random.below(targets.size())])});
  const std::size_t count = random.one_of({2, 20, 90, 300, 1300, 1300});
  const std::size_t teams = random.one_of({2, 2, 5, 400});
  const std::size_t watchers = all_watch ? count : 40;
  for (std::size_t i = 0; i < count; ++i) {
    const AgentId id = world.spawn(i < watchers ? "a" : "b", {.position = layout.next(i % teams)});
    world.set_var(id, "team", static_cast<float>(i % teams));
    world.set_var(id, "health", std::floor(random.between(0, 100)));
    world.set_var(id, "tag", static_cast<float>(id.index + 1));
  }
  return world;
}

struct Compared {
  int compared = 0;
  int found = 0;
};

void step_and_compare(World& world, const Stage& stage, const Mix& mix, Compared& tally) {
  const std::vector<Person> all = people_of(world);
  world.step();
  for (std::size_t i = 0; i < std::min<std::size_t>(all.size(), 40); i += 5) {
    const Agent after = world.agent(all[i].id);
    tally.compared += expect_reading(after, all[i], all, stage, mix) ? 1 : 0;
    tally.found += after.var("count") + after.var("target") > 0 ? 1 : 0;
  }
}

TEST(Senses, InEveryMixOfTheirAttributesEqualABruteForceSearch) {
  Random random(15);
  Compared tally;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    const Stage stage(random);
    const Mix mix(random);
    SCOPED_TRACE("trial " + std::to_string(trial) + ": " + mix.text());
    Layout layout(stage, random);
    World world = populated(stage, mix.text(), layout, random, trial % 12 == 0);
    step_and_compare(world, stage, mix, tally);
    if (mix.stick == 0) continue;
    for (const Person& one : people_of(world)) {
      world.place(one.id, random.below(3) == 0 ? layout.next(0) : one.at, {});
    }
    step_and_compare(world, stage, mix, tally);
  }
  EXPECT_GT(tally.compared, 2000);
  EXPECT_GT(tally.found, 1000);
}

struct Ear {
  float range;
  std::string teams;  // of the noise
  bool sight;

  /// Each shouts once, as far as its health says, and its value is its health in tens.
  [[nodiscard]] std::string text() const {
    return "<sense name='s' hears='cry' range='" + Value(range).text + "' sight='" +
           (sight ? "true" : "false") +
           "'/><brain><on signal='cry'><change var='tag' by='signal.value + 1000'/></on>"
           "<change var='count' to='s.count'/><change var='target' to='s.value * 1000 + "
           "s.distance' when='s.known'/>"
           "<signal name='cry' range='health / 5' value='tag' team='" +
           teams + "' when='time == 0'/></brain>";
  }
};

/// The greatest first, and of those the nearest.
std::vector<std::pair<float, float>> noises_at(const Person& self, const std::vector<Person>& all,
                                               const Stage& stage, const Ear& ear, double slack) {
  std::vector<std::pair<float, float>> heard;
  for (const Person& other : all) {
    const float square = square_of(stage.offset(self.at, other.at));
    const float range = std::min(other.health / 5, ear.range);
    if (other.id == self.id || square > range * range || !suits(ear.teams, self.team, other.team))
      continue;
    if (!ear.sight || !stage.hides(self.at, other.at, slack))
      heard.emplace_back(-other.target, std::sqrt(square));
  }
  std::sort(heard.begin(), heard.end());
  return heard;
}

void expect_heard(const Agent& after, const Person& self, const std::vector<Person>& all,
                  const Stage& stage, const Ear& ear) {
  auto handled = noises_at(self, all, stage, {1e6, ear.teams, false}, 0);
  handled.resize(std::min<std::size_t>(handled.size(), 32));
  float sum = self.target;
  for (const auto& [less_value, distance] : handled) sum += 1000 - less_value;
  EXPECT_EQ(after.var("tag"), sum);

  const auto heard = noises_at(self, all, stage, ear, 1e-4);
  if (noises_at(self, all, stage, ear, -1e-4).size() != heard.size()) return;
  EXPECT_EQ(after.var("count"), static_cast<float>(heard.size()));
  EXPECT_NEAR(after.var("target"), heard.empty() ? 0 : heard[0].second - heard[0].first * 1000,
              2e-3);
}

TEST(Noises, InEveryMixOfTheirAttributesEqualABruteForceSearch) {
  Random random(16);
  float counted = 0;
  for (int trial = 0; trial < 40 && !HasFailure(); ++trial) {
    const Stage stage(random);
    const Ear ear{random.one_of({3.0F, 12.0F, 500.0F}), random.one_of({"any", "own", "other"}),
                  random.below(2) == 0};
    SCOPED_TRACE("trial " + std::to_string(trial) + ": " + ear.text());
    Layout layout(stage, random);
    World world = populated(stage, ear.text(), layout, random, true);
    std::vector<Person> all = people_of(world);
    for (Person& one : all) {
      one.target = static_cast<float>(random.below(8));  // here it stands for the value
      world.set_var(one.id, "tag", one.target);
    }
    run(world, 2);
    for (std::size_t i = 0; i < all.size() && !HasFailure(); i += 1 + all.size() / 12) {
      expect_heard(world.agent(all[i].id), all[i], all, stage, ear);
      counted += world.agent(all[i].id).var("count");
    }
  }
  EXPECT_GT(counted, 5000);
}

}  // namespace
}  // namespace veld::worlds
