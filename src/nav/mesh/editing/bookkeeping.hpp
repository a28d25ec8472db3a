// What a graph keeps only so that it can be changed in part.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "nav/mesh/editing/run_pool.hpp"
#include "nav/mesh/radix_tree.hpp"

namespace veld::navmesh {

struct Facet;

/// Names a polygon by what it was made from, whatever its index. It is never 0.
using FaceKey = std::uint64_t;

/// One whole side of a polygon, which may be part wall and part portal.
struct FaceSide {
  Point2 from{};
  Point2 to{};
  Point2 normal{};  // outward
};

/// A polygon by itself, before it has neighbours.
struct MeshFace {
  FaceKey key = 0;
  FaceKey parent = 0;      // what it was cut from; its own key if it is all of that
  std::uint64_t cell = 1;  // of its parent: a 1, and then a bit for each halving
  Box box{};
  std::vector<FaceSide> sides{};  // anticlockwise
  std::shared_ptr<const std::vector<Facet>> facets{};
  Point2 centre{};
  float size = 0;
  Index area = 0;
  Index number = 0;  // of the polygon of a tile, or of the data, that it is from
};

/// What of a polygon's row depends on the order of the changes. A snapshot holds these.
struct Slot {
  FaceKey key = 0;
  Index first_portal = 0;
  std::uint32_t laid = no_index;

  friend bool operator==(const Slot&, const Slot&) = default;
};

struct AreaState {
  float first_cost = 1;  // before the game set any
  float cost = 1;        // these two are as the polygons and portals have them
  bool open = true;
  Index polygons = 0;
  Box box{};  // round all that it has ever had
};

struct LinkState {
  bool used = false;
  std::array<Vec3, 2> given{};                        // its ends, before they were moved
  std::array<Index, 2> polygons{no_index, no_index};  // none unless both ends have ground
  float cost = 1;
  bool open = false;
};

/// What an edit did, for the meshes that are made from this one.
struct EditReport {
  struct Gone {
    FaceKey key = 0;
    Box box{};
  };

  bool is_valid = false;
  std::vector<Box> boxes{};  // round every polygon that it touched
  std::vector<Gone> gone{};
  std::vector<Index> added{};
  std::vector<Index> touched{};  // those too, and all that got their portals anew
  std::vector<Index> links{};    // that came, went or moved
};

/// Polygons that are joined both ways.
struct Region {
  Index polygons = 0;
  Index row = no_index;    // in `Regions::leads`, if a one-way portal touches it
  Index group = no_index;  // scratch
};

struct Regions {
  Array<Region> all;
  Array<Index> unused;
  Array<Index> with_one_ways;               // the polygons that such a portal leaves
  Array<std::pair<Index, Index>> one_ways;  // from region to region, sorted
  Array<bool> leads;                        // whether one row's region leads to another's
  Index rows = 0;

  /// Seeds that have been found to be joined.
  struct Group {
    Index parent = 0;
    Index region = no_index;
    bool spreads = false;
  };

  // Scratch.
  Array<Index> seeds;
  Array<Index> group_of;  // each polygon's, or none
  Array<Index> reached;
  Array<Group> groups;
  Array<std::pair<Index, Index>> found;
};

/// The polygons in an order fit for drawing a spot at random. It is made when it is first needed.
struct GroundShares {
  GroundShares() = default;
  GroundShares(const GroundShares& /*other*/) {}
  GroundShares& operator=(const GroundShares&) = delete;
  ~GroundShares() = default;

  std::mutex mutex;
  bool is_current = false;
  Array<Run> of_regions;
  Array<Index> members;   // by region, the open ones first
  Array<double> covered;  // the size of all members before each, and of all
  Index open_members = 0;
};

struct Bookkeeping {
  Array<MeshFace> faces;
  Array<Slot> slots;
  RunPool polygon_pool;
  RunPool edge_pool;
  RunPool portal_pool;
  Index polygon_count = 0;

  Array<AreaState> areas;
  Array<LinkState> links;
  float cheapest_link = infinity;
  RadixTree link_ends;  // as given; two items for each link
  RadixTree rooms;      // for each polygon, all that the rooms of its portals were measured from

  std::uint64_t edits = 0;  // it is not stored
  EditReport last_edit;

  /// Whether no edit has followed the first. The next two are from when that was last so.
  bool is_as_built = true;
  Array<Slot> built_slots;
  Index built_portals = 0;

  // Scratch.
  Array<std::uint8_t> marks;  // for each polygon
  Array<Slot> read_slots;
};

}  // namespace veld::navmesh
