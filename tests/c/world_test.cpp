#include <vector>

#include "c/support.hpp"

namespace veld::c_tests {
namespace {

TEST(CWorld, KeepsTimeAsInCpp) {
  const CScene scene = scene_of(meadow);
  CWorld world;
  PROBE(veld_world_create, scene, nullptr, &world.handle);
  World cpp(parse_scene(scene_text(meadow)));
  PROBE(veld_world_step, world);
  cpp.step();
  PROBE(veld_world_advance, world, 0.26, 240, nullptr);
  cpp.advance(0.26);
  int steps = 0;
  ok(veld_world_advance(world, 10, 3, &steps));
  EXPECT_EQ(steps, cpp.advance(10, 3));

  veld_world_info info{};
  PROBE(veld_world_get_info, world, &info);
  EXPECT_EQ(info.steps, cpp.steps());
  EXPECT_EQ(info.time, cpp.time());
  EXPECT_EQ(info.rate, cpp.rate());
  EXPECT_EQ(info.population, 7);
  EXPECT_EQ(info.space.dimensions, 2);
  EXPECT_EQ(info.space.size.y, 100);
  std::uint64_t hash = 0;
  PROBE(veld_world_hash, world, &hash);
  EXPECT_EQ(hash, cpp.hash());
}

TEST(CWorld, ADestroyedHandleIsNullAndCanBeDestroyedAgain) {
  CWorld world = world_of(scene_of(meadow));
  PROBE(veld_world_destroy, &world.handle);
  EXPECT_EQ(world.handle, nullptr);
  refused(veld_world_step(world), VELD_NULL_POINTER, R"(veld_world_step: "world")");
  ok(veld_world_destroy(&world.handle));
}

TEST(CWorld, ADefinitionThatCannotWorkIsRefused) {
  const CScene scene = scene_of(meadow);
  veld_world* world = nullptr;
  veld_world_def def = veld_default_world_def();
  def.threads = -1;
  refused(veld_world_create(scene, &def, &world), VELD_BAD_INPUT, "threads");
  def = veld_default_world_def();
  def.simd = "mmx";
  refused(veld_world_create(scene, &def, &world), VELD_BAD_INPUT, "scalar");
  def = veld_default_world_def();
  def.allocator.release = [](void*, void*, size_t, size_t) {};
  refused(veld_world_create(scene, &def, &world), VELD_NULL_POINTER, R"("def")");
  EXPECT_EQ(world, nullptr);
}

TEST(CWorld, EventsAreThoseOfCppAndEqualNamesAreOnePointer) {
  Pair both(scene_text(meadow));
  ok(veld_agent_set_user_data(both.c, wolf, 99));
  both.cpp.set_user_data({0, 0}, 99);
  ok(veld_agent_set_var(both.c, wolf, "hunger", 60));
  both.cpp.set_var({0, 0}, "hunger", 60);
  both.expect_same_after(1);
  const veld_event* events = nullptr;
  int count = 0;
  PROBE(veld_world_events, both.c, &events, &count);
  ASSERT_EQ(count, both.cpp.events().size());
  ASSERT_EQ(count, 8);
  for (int i = 0; i < count; ++i) {
    const veld_event& it = events[i];
    const Event& expected = both.cpp.events()[i];
    EXPECT_TRUE(same(it.position, expected.position) && same(it.agent, expected.agent) &&
                same(it.other, expected.other));
    EXPECT_EQ(it.step, expected.step);
    EXPECT_EQ(it.species, expected.species);
    EXPECT_EQ(it.name, expected.name);
  }
  EXPECT_EQ(events[0].kind, VELD_EVENT_SPAWNED);
  EXPECT_EQ(events[7].kind, VELD_EVENT_ENTERED);
  EXPECT_EQ(events[7].user_data, 99);
  EXPECT_EQ(events[0].species, events[7].species);
}

TEST(CWorld, ItsChoicesAreNumberedAsThoseOfCpp) {
  EXPECT_EQ(VELD_EVENT_CROSSED, static_cast<int>(EventKind::crossed));
  EXPECT_EQ(VELD_EVENT_DIED, static_cast<int>(EventKind::died));
  EXPECT_EQ(VELD_EVENT_STUCK, static_cast<int>(EventKind::stuck));
  EXPECT_EQ(VELD_EDGES_WALL, static_cast<int>(Edges::wall));
  EXPECT_EQ(VELD_UP_Z, static_cast<int>(Up::z));
  EXPECT_EQ(VELD_LAYER_REASONS, static_cast<int>(Layers::reasons));
  EXPECT_EQ(VELD_LAYER_ALL, static_cast<int>(Layers::all));
  EXPECT_EQ(VELD_ACTIVATION_SOFTMAX, static_cast<int>(Activation::softmax));
  EXPECT_EQ(VELD_ACTIVATION_PRECISE_SIGMOID, static_cast<int>(Activation::precise_sigmoid));
  EXPECT_TRUE(same(veld_nobody, AgentId{}));
  EXPECT_THAT(veld_version(), testing::MatchesRegex("[0-9]+[.][0-9]+[.][0-9]+"));
}

TEST(CWorld, AddsAndReloadsScenesAndNamesOutliveThat) {
  Pair both(scene_text(meadow));
  veld_agent before{};
  ok(veld_agent_get(both.c, wolf, &before));
  const std::string fox = "<species name='fox' roles='hunter'/><spawn species='fox' at='55 50'/>";
  PROBE(veld_world_add, both.c, scene_of(fox));
  both.cpp.add(parse_scene(scene_text(fox)));
  both.expect_same_after(3);

  CScene copy;
  PROBE(veld_world_copy_scene, both.c, &copy.handle);
  ok(veld_scene_set_param(copy, "wolf", "pace", 1));
  PROBE(veld_world_reload, both.c, copy);
  Scene changed = both.cpp.scene();
  set_param(changed, "wolf", "pace", 1);
  both.cpp.reload(changed);
  both.expect_same_after(30);
  EXPECT_STREQ(before.state, "hunt");
}

TEST(CWorld, CamerasDecideWhoThinksSlowly) {
  Pair both(scene_text(R"(<world size='400 400'/><species name='a' roles='a'><detail range='90'/>
    <sense name='s' role='a' range='80'/>
    <brain><state name='go'><cohere target='s'/></state></brain></species><spawn species='a' count='40'/>)"));
  veld_vec3 camera{100, 100, 0};
  PROBE(veld_world_set_cameras, both.c, &camera, 1);
  both.cpp.set_cameras(std::vector<Vec3>{{100, 100}});
  both.expect_same_after(40);
}

TEST(CWorld, DrawsTheLinesOfCpp) {
  Pair both(scene_text(meadow));
  ok(veld_world_explain(both.c, wolf));
  both.cpp.explain({0, 0});
  both.expect_same_after(2);
  veld_debug_view view = veld_default_debug_view();
  EXPECT_TRUE(same(view, DebugView{}));
  view = {VELD_LAYER_BODIES | VELD_LAYER_REASONS, {20, 21, 0}, 15};
  const veld_debug_line* lines = nullptr;
  int count = 0;
  PROBE(veld_world_draw, both.c, &view, &lines, &count);
  std::vector<DebugLine> expected;
  both.cpp.draw(expected,
                {.layers = Layers::bodies | Layers::reasons, .centre = {20, 21}, .range = 15});
  ASSERT_EQ(count, expected.size());
  ASSERT_GT(count, 0);
  EXPECT_TRUE(same(lines[count - 1].to, expected.back().to));
  EXPECT_EQ(lines[count - 1].colour, expected.back().colour);
  view.range = NAN;
  refused(veld_world_draw(both.c, &view, &lines, &count), VELD_BAD_INPUT, "range");
}

TEST(CSpecies, AreListedWithAllTheirNames) {
  const CWorld world = world_of(scene_of(meadow));
  const veld_species* species = nullptr;
  int count = 0;
  PROBE(veld_world_species, world, &species, &count);
  ASSERT_EQ(count, 2);
  const auto names = [](const char* const* first, int size) {
    return std::vector<std::string>(first, first + size);
  };
  EXPECT_STREQ(species[1].name, "lamb");
  EXPECT_THAT(names(species->roles, species->role_count), testing::ElementsAre("hunter"));
  EXPECT_THAT(names(species->states, species->state_count), testing::ElementsAre("hunt", "rest"));
  EXPECT_THAT(names(species->vars, species->var_count), testing::ElementsAre("hunger"));
  ASSERT_EQ(species->look_count, 1);
  EXPECT_STREQ(species->looks->name, "mesh");
  EXPECT_STREQ(species->looks->text, "wolf.mesh");
  EXPECT_EQ(species->radius, 1.5);
}

TEST(CSpecies, ParamsAndWeightsChangeAsInCpp) {
  Pair both(scene_text(meadow));
  PROBE(veld_world_set_param, both.c, "wolf", "pace", 4);
  both.cpp.set_param("wolf", "pace", 4);
  PROBE(veld_world_set_weight, both.c, "wolf", "hunt", "wander", "pace * 2");
  both.cpp.set_weight("wolf", "hunt", "wander", "pace * 2");
  both.expect_same_after(40);
  float pace = 0;
  PROBE(veld_world_param, both.c, "wolf", "pace", &pace);
  EXPECT_EQ(pace, 4);
  refused(veld_world_param(both.c, "wolf", "pase", &pace), VELD_BAD_INPUT,
          R"(did you mean "pace")");
}

TEST(CSpecies, NetworksAreReadSetAndLoaded) {
  Pair both = Pair::of_file("evolved-deer.xml");
  const veld_network_layer* layers = nullptr;
  int count = 0;
  PROBE(veld_world_network, both.c, "deer", "mind", &layers, &count);
  const Network original = *both.cpp.network("deer", "mind").weights;
  ASSERT_EQ(count, 2);
  EXPECT_EQ(layers[0].inputs, 6);
  EXPECT_EQ(std::vector(layers[1].weights, layers[1].weights + 24), original.layers[1].weights);
  EXPECT_EQ(std::vector(layers[1].biases, layers[1].biases + 2), original.layers[1].biases);

  std::vector<float> weights{1, -2, 3, -4, 5, -6, 6, -5, 4, -3, 2, -1};
  const std::vector<float> biases{0.5F, -0.25F};
  const veld_network_layer layer{
      6, 2, VELD_ACTIVATION_LEAKY_RELU, 0.3F, weights.data(), biases.data()};
  PROBE(veld_world_set_network, both.c, "deer", "mind", &layer, 1);
  both.cpp.set_network("deer", "mind", {{{6, 2, Activation::leaky_relu, weights, biases, 0.3F}}});
  both.expect_same_after(10);
  weights[11] = NAN;
  refused(veld_world_set_network(both.c, "deer", "mind", &layer, 1), VELD_BAD_INPUT, "NaN");

  PROBE(veld_world_load_network, both.c, "deer", "mind", shipped("networks/deer.onnx").c_str());
  PROBE(veld_world_load_network_tensors, both.c, "deer", "mind",
        shipped("networks/deer.onnx").c_str(), "inputs", "outputs");
  both.cpp.set_network("deer", "mind", original);
  both.expect_same_after(10);
}

}  // namespace
}  // namespace veld::c_tests
