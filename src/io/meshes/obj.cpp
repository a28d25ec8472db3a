// Wavefront OBJ: its vertices, its faces and their names.
#include <algorithm>

#include "io/meshes/formats.hpp"
#include "io/meshes/triangulate.hpp"
#include "io/text/encoding.hpp"
#include "veld/tools/files.hpp"

namespace veld::meshes {
namespace {

/// Where the faces pass the limit, if they plainly do. Much quicker than reading them.
std::optional<std::size_t> too_many_faces_at(std::string_view text) {
  std::size_t triangles = 0;
  for (std::size_t at = 0; at + 1 < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    if (text[at] == 'f' && text[at + 1] == ' ') {
      std::size_t corners = 0;
      for (std::size_t i = at + 2; i < end && text[i] != '#' && text[i] != '\r'; ++i) {
        corners += text[i - 1] == ' ' && text[i] >= '-' && text[i] <= '9' ? 1 : 0;
      }
      triangles += std::max<std::size_t>(corners, 2) - 2;
      if (triangles > max_level_triangles) return at;
    }
    at = end + 1;
  }
  return std::nullopt;
}

class ObjReader {
 public:
  explicit ObjReader(const std::shared_ptr<const Source>& source) : source_(source) {}

  Level read() {
    if (const auto at = too_many_faces_at(source_->text))
      refuse_size(std::string_view(source_->text).substr(*at, 1));
    for (std::string_view rest = source_->text; !rest.empty();) {
      take_statement(rest);
      if (!words_.empty()) read_statement();
    }
    if (faces_.empty() && !free_form_.empty()) refuse(free_form_, free_form_message);
    if (faces_.empty()) {
      throw_at({source_}, vertices_.empty()
                              ? "it is empty, or is not OBJ or glTF: it has no vertices"
                              : "it has vertices but no faces; it may be cut off");
    }
    if (highest_ > std::ssize(vertices_)) {
      refuse(highest_word_, "there are only " + std::to_string(vertices_.size()) + " vertices");
    }
    if (!free_form_.empty()) warn(free_form_, free_form_message);
    add_triangles();
    return std::move(level_);
  }

 private:
  static constexpr const char* free_form_message =
      "curved surfaces are left out; export the level as polygons";

  struct Face {
    std::size_t end = 0;  // in `corners_`
    std::uint32_t part = 0;
    std::size_t offset = 0;  // in the source
  };

  /// Splits a line into words, with the lines that a backslash joins to it.
  void take_statement(std::string_view& rest) {
    words_.clear();
    for (bool more = true; more && !rest.empty();) {
      const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      std::string_view line = trimmed(rest.substr(0, end));
      rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end, 2) == "\r\n" ? 2 : 1)));
      more = line.ends_with('\\') && !line.starts_with('#');
      if (more) line.remove_suffix(1);
      for (const std::string_view word : split_words(line)) {
        if (word.starts_with('#') && !is_naming()) return;
        words_.push_back(word);
      }
    }
  }

  /// A name may hold a "#", as in "Material #25".
  [[nodiscard]] bool is_naming() const {
    return !words_.empty() && (words_[0] == "usemtl" || words_[0] == "o");
  }

  void read_statement() {
    const std::string keyword = lower_case(words_[0]);
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f") {
      if (renamed_) start_part();
      read_face();
    } else if (keyword == "g") {
      groups_.assign(words_.begin() + 1, words_.end());
      if (groups_.size() > 1) groups_.push_back(whole_name());
      renamed_ = true;
    } else if (keyword == "usemtl" || keyword == "o") {
      (keyword == "o" ? object_ : material_) = whole_name();
      renamed_ = true;
    } else if (keyword == "surf") {
      if (free_form_.empty()) free_form_ = words_[0];
    } else if (std::ranges::any_of(keyword, [](char c) { return (c & 0x80) != 0 || c == ','; })) {
      refuse(words_[0], "this is not a statement of OBJ; plain spaces must part the words");
    }
  }

  [[nodiscard]] std::string whole_name() const {
    std::string name;
    for (std::size_t i = 1; i < words_.size(); ++i) (name += i > 1 ? " " : "") += words_[i];
    return name;
  }

  void start_part() {
    std::vector<std::string>& names = level_.parts.emplace_back(groups_);
    if (!material_.empty()) names.insert(names.begin(), material_);
    if (!object_.empty()) names.push_back(object_);
    renamed_ = false;
  }

  void read_vertex() {
    if (words_.size() < 4) refuse(words_[0], "a vertex needs three numbers; is the file cut off?");
    Vertex& vertex = vertices_.emplace_back();
    for (std::size_t i = 1; i < 4; ++i) {
      const std::string_view word = words_[i].substr(words_[i].starts_with('+') ? 1 : 0);
      const auto number = to_number<double>(word);
      if (!number) {
        const bool comma = word.find(',') != std::string_view::npos;
        refuse(words_[i], in_quotes(word) + " is not a finite number" +
                              (comma ? "; OBJ has a point for decimals, and no commas" : ""));
      }
      vertex[i - 1] = *number;
    }
  }

  void read_face() {
    if (words_.size() < 4) refuse(words_[0], "a face needs three corners; is the file cut off?");
    // Cutting a face up takes time by the square of its corners.
    if (words_.size() > 4096) refuse(words_[0], "a face has at most 4095 corners");
    for (std::size_t i = 1; i < words_.size(); ++i) {
      const auto given = to_number<std::int32_t>(words_[i].substr(0, words_[i].find('/')));
      std::int64_t number = given.value_or(0);
      if (number < 0) number += std::ssize(vertices_) + 1;
      if (number < 1) refuse(words_[i], in_quotes(words_[i]) + " is no vertex; they count from 1");
      if (number > highest_) highest_word_ = words_[i];
      highest_ = std::max(highest_, number);
      corners_.push_back(static_cast<std::uint32_t>(number - 1));
    }
    faces_.push_back({corners_.size(), static_cast<std::uint32_t>(level_.parts.size() - 1),
                      place_of(words_[0]).offset});
    triangles_ += words_.size() - 3;
    if (triangles_ > max_level_triangles) refuse_size(words_[0]);
  }

  /// Last of all, since a face may name vertices that come after it.
  void add_triangles() {
    level_.triangles.reserve(triangles_);
    std::vector<Vertex> outline;
    std::vector<std::size_t> crossed;
    std::size_t next = 0;
    for (const Face& face : faces_) {
      for (outline.clear(); next < face.end; ++next) outline.push_back(vertices_[corners_[next]]);
      const auto corner = [&](std::size_t i) {
        const auto [x, y, z] = outline[i];
        return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
      };
      const Triangulation cut = triangulate(outline);
      for (const auto& [a, b, c] : cut.triangles) {
        level_.triangles.push_back({{corner(a), corner(b), corner(c)}, face.part});
      }
      if (cut.crossed) crossed.push_back(face.offset);
    }
    if (crossed.empty()) return;
    const std::string more = ", as do " + std::to_string(crossed.size() - 1) + " more";
    warn(std::string_view(source_->text).substr(crossed.front(), 1),
         "this face crosses itself" + (crossed.size() > 1 ? more : "") +
             ", so its ground may be wrong; check the order of its corners");
  }

  [[nodiscard]] Place place_of(std::string_view word) const {
    return {source_, static_cast<std::size_t>(word.data() - source_->text.data()), word.size()};
  }

  void warn(std::string_view word, std::string message) {
    level_.warnings.push_back({Severity::warning, place_of(word), std::move(message)});
  }

  [[noreturn]] void refuse(std::string_view word, std::string message) const {
    throw_at(place_of(word), std::move(message));
  }

  [[noreturn]] void refuse_size(std::string_view face) const {
    refuse(face, "a level has at most " + std::to_string(max_level_triangles) + " triangles");
  }

  const std::shared_ptr<const Source>& source_;
  Words words_;
  Level level_;
  std::string material_;
  std::string object_;
  std::vector<std::string> groups_;
  bool renamed_ = true;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> corners_;  // of all the faces
  std::vector<Face> faces_;
  std::int64_t highest_ = 0;  // of the vertices that faces name
  std::string_view highest_word_;
  std::string_view free_form_;
  std::size_t triangles_ = 0;
};

}  // namespace

Level read_obj(const std::shared_ptr<const Source>& source) { return ObjReader(source).read(); }

}  // namespace veld::meshes
