#include "expr/parser.hpp"

#include <algorithm>

#include "expr/lexer.hpp"
#include "expr/number.hpp"
#include "expr/operators.hpp"
#include "veld/scene.hpp"

namespace veld {
namespace {

/// From the loosest to the tightest.
enum Level : int { or_level, and_level, not_level, compare_level, sum_level, product_level };

struct Operator {
  std::string_view text;
  Level level;
  Op op;
};

constexpr auto operators = std::to_array<Operator>({
    {"or", or_level, Op::logical_or},
    {"and", and_level, Op::logical_and},
    {"<", compare_level, Op::less},
    {"below", compare_level, Op::less},
    {"<=", compare_level, Op::less_equal},
    {">", compare_level, Op::greater},
    {"above", compare_level, Op::greater},
    {">=", compare_level, Op::greater_equal},
    {"==", compare_level, Op::equal},
    {"!=", compare_level, Op::not_equal},
    {"+", sum_level, Op::add},
    {"-", sum_level, Op::subtract},
    {"*", product_level, Op::multiply},
    {"/", product_level, Op::divide},
});

struct Function {
  std::string_view text;
  int arguments;
  Op op;
  std::string_view usage;
};

constexpr auto functions = std::to_array<Function>({
    {"min", 2, Op::min, "min(a, b)"},
    {"max", 2, Op::max, "max(a, b)"},
    {"abs", 1, Op::abs, "abs(a)"},
    {"sqrt", 1, Op::sqrt, "sqrt(a)"},
    {"clamp", 3, Op::min, "clamp(a, low, high)"},
    {"chance", 1, Op::greater, "chance(times a second)"},
    {"random", 2, Op::between, "random(low, high)"},
    {"pow", 2, Op::power, "pow(a, exponent)"},
    {"if", 3, Op::pick, "if(condition, then, else)"},
    {"ramp", 3, Op::ramp, "ramp(a, where it is 0, where it is 1)"},
    {"smooth", 3, Op::smooth, "smooth(a, where it is 0, where it is 1)"},
    {"logistic", 3, Op::logistic, "logistic(a, middle, steepness)"},
    {"bell", 3, Op::bell, "bell(a, peak, distance to half)"},
    {"distance", 2, Op::pair_distance, "distance(target, another target or self)"},
    {"sees", 2, Op::pair_sight, "sees(target, another target or self)"},
});

Op fuzzy_form(Op op) {
  if (op == Op::logical_not) return Op::fuzzy_not;
  if (op == Op::logical_and) return Op::fuzzy_and;
  return op == Op::logical_or ? Op::fuzzy_or : op;
}

template <class Table>
auto find_row(const Table& table, std::string_view text) -> decltype(table.data()) {
  for (const auto& row : table) {
    if (row.text == text) return &row;
  }
  return nullptr;
}

template <class Table>
void add_words(const Table& table, Words& words) {
  for (const auto& row : table) {
    if (is_identifier(row.text)) words.push_back(row.text);
  }
}

/// What to write in place of a token that cannot stand where it does.
std::string advice_on(const Token& token) {
  if (token.text == "&&" || token.text == "&") return "; did you mean \"and\"?";
  if (token.text == "||" || token.text == "|") return "; did you mean \"or\"?";
  if (token.text == "!") return "; did you mean \"not\"?";
  if (token.text == "=") return "; did you mean \"==\"?";
  if (token.text == ",") return "; a decimal takes a point, as in 1.5";
  if (token.text == ")") return "; it closes no bracket";
  Words words;
  add_words(operators, words);
  if (!closest_word(token.text, words).empty()) return did_you_mean(token.text, words);
  return token.kind == TokenKind::symbol ? "" : "; is an operator missing before it?";
}

/// Ends the parse at a mistake that leaves the rest without meaning.
struct Malformed {
  std::string_view where;
  std::string message;
};

class Parser {
 public:
  Parser(std::string_view text, const ParserContext& context)
      : text_(trimmed(text)), next_(first_token(text_)), context_(context) {}

  std::optional<Program> parse() {
    if (text_.size() > max_expression_bytes) {
      throw Malformed{next_.text, "an expression has at most " +
                                      std::to_string(max_expression_bytes) +
                                      " characters; keep a part of it in a var"};
    }
    expression(or_level);
    if (next_.kind != TokenKind::end) unexpected();
    return sound_ ? std::optional(std::move(program_)) : std::nullopt;
  }

 private:
  Token take() {
    last_ = next_;
    const auto used = static_cast<std::size_t>(last_.text.data() - text_.data());
    next_ = first_token(text_.substr(used + last_.text.size()));
    return last_;
  }

  bool take_if(std::string_view text) {
    if (next_.text != text) return false;
    take();
    return true;
  }

  [[noreturn]] void unexpected() const {
    throw Malformed{next_.text, "unexpected " + in_quotes(next_.text) + advice_on(next_)};
  }

  [[noreturn]] void too_deep() const {
    throw Malformed{
        last_.text,
        "the expression is nested too deeply: " + std::to_string(4 * max_stack_depth - 1) +
            " brackets may be open, and " + std::to_string(max_stack_depth - 1) +
            " values may wait for an operator; keep a part of it in a var"};
  }

  /// Parses operands joined by operators of `loosest` level or tighter.
  void expression(int loosest) {
    if (++nesting_ > 4 * max_stack_depth) too_deep();
    if (loosest <= not_level && take_if("not")) {
      expression(not_level);
      emit(Op::logical_not);
    } else {
      operand();
    }
    bool compared = false;
    for (const Operator* row = nullptr;
         (row = find_row(operators, next_.text)) != nullptr && row->level >= loosest;) {
      const Token token = take();
      if (row->level == compare_level && std::exchange(compared, true)) {
        throw Malformed{token.text, "comparisons cannot be chained; join two with \"and\""};
      }
      expression(row->level + 1);
      if (row->op == Op::divide) check_divisor(token);
      emit(row->op);
    }
    --nesting_;
  }

  void operand() {
    if (next_.kind == TokenKind::end) {
      if (text_.empty()) throw Malformed{text_, "the expression is empty"};
      throw Malformed{last_.text, "a value is missing after " + in_quotes(last_.text)};
    }
    if (next_.text == "-" || next_.text == "+") {
      const bool negative = take().text == "-";
      expression(product_level + 1);
      if (negative) emit(Op::negate);
    } else if (next_.text == "(") {
      const Token open = take();
      expression(or_level);
      close(open);
    } else if (next_.kind == TokenKind::number) {
      number(take().text);
    } else if (find_row(operators, next_.text) != nullptr || next_.text == ")") {
      throw Malformed{next_.text, "a value is missing before " + in_quotes(next_.text)};
    } else if (next_.kind == TokenKind::name) {
      name(take().text);
    } else {
      unexpected();
    }
  }

  void close(const Token& open) {
    if (take_if(")")) return;
    if (next_.kind != TokenKind::end) unexpected();
    throw Malformed{open.text, "this bracket is never closed; add \")\""};
  }

  void number(std::string_view text) {
    const bool suffix = text.ends_with('f') || text.ends_with('F');
    const char* const last = text.data() + text.size() - (suffix ? 1 : 0);
    float value = 0;
    const auto [end, error] = number_from_chars(text.data(), last, value);
    if (error == std::errc::result_out_of_range) {
      throw Malformed{text, in_quotes(text) + " is too large or too small for a number"};
    }
    if (error != std::errc{} || end != last) {
      throw Malformed{text, in_quotes(text) + " is not a number; write one like 2, 0.5 or 1e3"};
    }
    push({.value = value});
  }

  void name(std::string_view text) {
    if (next_.text == "(") {
      if (const Function* function = find_row(functions, text)) return call(*function, text);
      Words known;
      add_words(functions, known);
      throw Malformed{text, "no function " + in_quotes(text) + did_you_mean(text, known)};
    }
    if (text == "true" || text == "false") {
      push({.value = text == "true" ? 1.0F : 0.0F});
    } else {
      push_resolved(context_.resolve(text));
    }
  }

  void call(const Function& function, std::string_view where) {
    const Malformed misused{where, in_quotes(where) + " is written " + std::string(function.usage)};
    const Token open = take();
    if (next_.text == ")") throw Malformed(misused);
    if (operand_count(function.op) == 0) return relate(function.op, misused);
    const bool takes_more = where == "min" || where == "max";
    int count = 0;
    do {
      expression(or_level);
      ++count;
      if (count == 2 && where == "clamp") emit(Op::max);
      if (count > 1 && takes_more) emit(function.op);
    } while (take_if(","));
    close(open);
    if (takes_more ? count < 2 : count != function.arguments) throw Malformed(misused);

    if (where == "chance") push_resolved(context_.roll(Op::chance, where));
    if (where == "random") push_resolved(context_.roll(Op::share, where));
    if (!takes_more) emit(function.op);
  }

  /// Its arguments are the names of targets, and not values.
  void relate(Op op, const Malformed& misused) {
    const std::string_view function = misused.where;
    if (!context_.relate)
      throw Malformed{function, in_quotes(function) + " is for the formulas of a species"};
    const auto name_before = [&](std::string_view symbol) {
      const Token target = take();
      if (target.kind != TokenKind::name || !take_if(symbol)) throw Malformed(misused);
      return target.text;
    };
    const std::string_view first = name_before(",");
    const std::string_view second = name_before(")");
    const auto size = static_cast<std::size_t>(last_.text.data() - function.data()) + 1;
    push_resolved(context_.relate(op, {function.data(), size}, first, second));
  }

  void check_divisor(const Token& token) {
    const Instruction& divisor = program_.back();
    if (context_.refuse_division_by_zero && divisor.op == Op::constant && divisor.value == 0) {
      throw Malformed{token.text, "this divides by zero"};
    }
  }

  /// An unknown name does not end the parse, so that the next one is told too.
  void push_resolved(std::optional<Instruction> instruction) {
    sound_ = sound_ && instruction.has_value();
    push(instruction.value_or(Instruction{.op = Op::time}));
  }

  void push(Instruction instruction) {
    if (++depth_ >= max_stack_depth) too_deep();  // one is kept for `change` to add its var
    program_.push_back(instruction);
  }

  void emit(Op op) {
    if (context_.fuzzy) op = fuzzy_form(op);
    const int count = operand_count(op);
    depth_ -= count - 1;
    const auto operands = program_.end() - count;
    const auto fixed = [](const Instruction& operand) { return operand.op == Op::constant; };
    if (std::all_of(operands, program_.end(), fixed)) {
      std::array<float, 3> values{};
      for (int i = 0; i < count; ++i) values[i] = operands[i].value;
      operands->value = operate_on(op, values.data());
      program_.erase(operands + 1, program_.end());
    } else {
      program_.push_back({.op = op});
    }
  }

  std::string_view text_;
  Token next_;
  Token last_;
  const ParserContext& context_;
  Program program_;
  std::size_t depth_ = 0;
  std::size_t nesting_ = 0;
  bool sound_ = true;
};

}  // namespace

std::optional<Program> parse_expression(std::string_view text, const ParserContext& context) {
  try {
    return Parser(text, context).parse();
  } catch (Malformed& mistake) {
    context.complain(mistake.where, std::move(mistake.message));
    return std::nullopt;
  }
}

Words keywords() {
  Words words = {"not", "true", "false"};
  add_words(operators, words);
  return words;
}

Words function_names() {
  Words names;
  add_words(functions, names);
  return names;
}

std::string_view usage_of(std::string_view function) {
  const Function* row = find_row(functions, function);
  return row != nullptr ? row->usage : std::string_view{};
}

}  // namespace veld
