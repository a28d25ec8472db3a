#include "io/xml/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/text/encoding.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

/// Tells how far the parser has read.
class Input : public std::stringbuf {
 public:
  explicit Input(const std::string& text) : std::stringbuf(text, std::ios::in) {}
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(gptr() - eback()); }
};

/// The parser's words, less its own code, position and quotation.
std::string_view cause_in(std::string_view message) {
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  } else {
    message.remove_prefix(message.find("] ") + 2);
  }
  return message.substr(0, message.find("; last read"));
}

class Builder final : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(std::shared_ptr<const Source> source)
      : source_(std::move(source)), text_(source_->text), input_(source_->text) {}

  XmlElement build() {
    std::istream stream(&input_);
    nlohmann::json::sax_parse(stream, this);
    return std::move(root_);
  }

  bool null() override { return add("", next_token()); }
  bool boolean(bool /*value*/) override { return add_as_written(); }
  bool number_integer(number_integer_t /*value*/) override { return add_as_written(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return add_as_written(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return add_as_written();
  }
  bool string(string_t& value) override { return add(trimmed(value), inside(next_token())); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool key(string_t& name) override {
    count_item();
    name_ = {name, place_of(inside(next_token()))};
    return true;
  }

  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override {
    const std::size_t start = open_.back().content_start;
    open_.back().texts = {place_of(text_.substr(start, input_.offset() - 1 - start))};
    return close();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    if (position > text_.size()) {
      throw_at({source_, text_.find_last_not_of(" \t\r\n") + 1},
               "the file ends too soon; it may be cut off");
    }
    throw_at({source_, std::max<std::size_t>(position, 1) - 1, 1},
             fmt::format("malformed JSON: {}", cause_in(error.what())));
  }

 private:
  static std::string_view inside(std::string_view token) {
    return token.substr(1, token.size() - 2);
  }

  /// What the parser has just read. To find the end of a number, it has read one byte more.
  std::string_view next_token() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", done_);
    const bool number = text_[start] == '-' || (text_[start] >= '0' && text_[start] <= '9');
    done_ = input_.offset() - (number ? 1 : 0);
    return text_.substr(start, done_ - start);
  }

  [[nodiscard]] Place place_of(std::string_view part) const {
    return {source_, static_cast<std::size_t>(part.data() - text_.data()), part.size()};
  }

  [[nodiscard]] bool in_object() const {
    return !open_.empty() && text_[open_.back().content_start - 1] == '{';
  }

  void count_item() {
    if (++items_ <= max_file_items) return;
    throw_at({source_},
             fmt::format("more than {} objects and members, the limit for a file", max_file_items));
  }

  bool add_as_written() {
    const std::string_view token = next_token();
    return add(token, token);
  }

  bool add(std::string_view value, std::string_view written) {
    if (in_object()) {
      open_.back().attributes.push_back(
          {lower_case(name_.text), name_, {std::string(value), place_of(written)}});
    }
    return true;
  }

  bool open() {
    const Place bracket = place_of(next_token());
    if (open_.size() == 2 * max_nesting) {  // an element of XML is an object in an array
      throw_at(bracket,
               fmt::format("brackets nest more than {} deep, which is the limit", 2 * max_nesting));
    }
    count_item();
    const Value tag = in_object() ? name_ : Value("", bracket);
    open_.push_back({.key = lower_case(tag.text), .tag = tag, .content_start = done_});
    return true;
  }

  bool close() {
    done_ = input_.offset();
    XmlElement element = std::move(open_.back());
    open_.pop_back();
    (open_.empty() ? root_ : open_.back().children.emplace_back()) = std::move(element);
    return true;
  }

  std::shared_ptr<const Source> source_;
  std::string_view text_;
  Input input_;
  std::size_t done_ = 0;  // the end of the last token
  std::size_t items_ = 0;
  Value name_;  // of the member whose value comes next
  std::vector<XmlElement> open_;
  XmlElement root_;
};

}  // namespace

XmlElement parse_json_tree(const std::shared_ptr<const Source>& source) {
  return Builder(source).build();
}

}  // namespace veld
