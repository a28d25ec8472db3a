#include "nav/tiles/regions.hpp"

namespace veld::nav {

void Regions::build(std::span<const float> costs, Lattice nodes) {
  lattice = nodes;
  sizes = {0, 0};
  constexpr Label unsorted = 1;
  labels.resize(costs.size());
  for (std::size_t cell = 0; cell < costs.size(); ++cell) {
    labels[cell] = std::isfinite(costs[cell]) ? unsorted : closed;
    sizes[unsorted] += labels[cell];
  }
  for (Node cell = 0; cell < labels.size(); ++cell) {
    if (labels[cell] == unsorted) relabel(cell, new_label());
  }
  floods[0] = Array<Node>();  // it may have held the whole map
}

void Regions::make_room(std::size_t cells) {
  constexpr std::size_t most_new_labels = 3;  // closing a cell parts its region in four
  reserve_more(sizes, most_new_labels * cells);
  spare.reserve(sizes.capacity());
  for (Array<Node>& flood : floods) flood.reserve(labels.size());
}

void Regions::open(Node cell) {
  Label largest = closed;
  for (const Node next : beside(cell)) {
    if (sizes[labels[next]] > sizes[largest]) largest = labels[next];
  }
  if (largest == closed) largest = new_label();
  labels[cell] = largest;
  ++sizes[largest];
  for (const Node next : beside(cell)) {
    if (labels[next] != closed && labels[next] != largest) relabel(next, largest);
  }
}

void Regions::close(Node cell) {
  shrink(labels[cell], 1);
  labels[cell] = closed;
  const std::array<Node, 4> sides = beside(cell);
  for (std::size_t a = 0; a < sides.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Label label = labels[sides[a]];
      if (label != closed && label == labels[sides[b]] && sides[a] != sides[b])
        part_if_cut(sides[a], sides[b]);
    }
  }
}

Regions::Label Regions::new_label() {
  if (spare.empty()) {
    sizes.push_back(0);
    return static_cast<Label>(sizes.size() - 1);
  }
  const Label label = spare.back();
  spare.pop_back();
  return label;
}

void Regions::shrink(Label label, std::size_t cells) {
  sizes[label] -= static_cast<std::uint32_t>(cells);
  if (sizes[label] == 0) spare.push_back(label);
}

void Regions::relabel(Node first, Label to) {
  const Label from = labels[first];
  Array<Node>& flood = floods[0];
  flood.assign(1, first);
  labels[first] = to;
  for (std::size_t done = 0; done < flood.size(); ++done) {
    for (const Node next : beside(flood[done])) {
      if (labels[next] != from) continue;
      labels[next] = to;
      flood.push_back(next);
    }
  }
  sizes[to] += static_cast<std::uint32_t>(flood.size());
  shrink(from, flood.size());
}

/// Floods from both cells by turns, until the floods meet or one has nowhere to go.
void Regions::part_if_cut(Node a, Node b) {
  constexpr Label most = std::numeric_limits<Label>::max();
  constexpr std::array<Label, 2> marks{most, most - 1};
  const Label label = labels[a];
  floods[0].assign(1, a);
  floods[1].assign(1, b);
  labels[a] = marks[0];
  labels[b] = marks[1];

  bool met = false;
  std::size_t turn = 0;
  for (; !met && turn / 2 < floods[turn % 2].size(); ++turn) {
    const std::size_t side = turn % 2;
    for (const Node next : beside(floods[side][turn / 2])) {
      met = met || labels[next] == marks[1 - side];
      if (labels[next] != label) continue;
      labels[next] = marks[side];
      floods[side].push_back(next);
    }
  }

  for (const Array<Node>& flood : floods) {
    for (const Node cell : flood) labels[cell] = label;
  }
  if (!met) relabel(turn % 2 == 0 ? a : b, new_label());
}

}  // namespace veld::nav
