#include "manifest/kernel_signatures.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <span>

#include "base/number_in.hpp"
#include "base/text.hpp"

namespace clbench::manifest {
namespace {

using Tokens = std::span<const std::string>;

bool is_in_a_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Words and single signs, without comments and strings. A directive ends with a line feed.
std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  bool in_directive = false;
  const auto skip_past = [&](std::string_view end, std::size_t from) {
    const auto at = text.find(end, from);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
  };
  while (!text.empty()) {
    const char c = text.front();
    if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (text.starts_with("/*")) {
      skip_past("*/", 2);
    } else if (c == '"' || c == '\\') {
      skip_past(c == '"' ? "\"" : "\n", 1);
    } else {
      const auto length =
          std::max<std::size_t>(std::ranges::find_if_not(text, is_in_a_word) - text.begin(), 1);
      if ((c > ' ' && c <= '~') || (c == '\n' && in_directive))
        tokens.emplace_back(text.substr(0, length));
      in_directive = c == '#' || (in_directive && c != '\n');
      text.remove_prefix(length);
    }
  }
  return tokens;
}

int nesting(const std::string& token) {
  return token == "(" || token == "{" || token == "["   ? 1
         : token == ")" || token == "}" || token == "]" ? -1
                                                        : 0;
}

/// What the bracket at the start encloses.
Tokens enclosed(Tokens tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += nesting(tokens[i]);
    if (depth <= 0) return i == 0 ? Tokens() : tokens.subspan(1, i - 1);
  }
  return {};
}

/// What follows the bracket at the start and its partner.
Tokens after_brackets(Tokens tokens) {
  return tokens.subspan(std::min(enclosed(tokens).size() + 2, tokens.size()));
}

Tokens from(Tokens tokens, std::string_view wanted) {
  return {std::ranges::find(tokens, wanted), tokens.end()};
}

std::vector<Tokens> parts_of(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    if (i < tokens.size()) depth += nesting(tokens[i]);
    if (i < tokens.size() && (depth > 0 || tokens[i] != separator)) continue;
    if (i > start) parts.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  return parts;
}

/// Without the text that `#if 0` switches off.
std::vector<std::string> live_tokens(Tokens tokens) {
  std::vector<std::string> live;
  int depth = 0;  // Of the conditions that are open in such text.
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    if (tokens.front() == "#" && tokens.size() > 3) {
      const std::string& word = tokens[1];
      if (depth > 0 ? word.starts_with("if")
                    : word == "if" && tokens[2] == "0" && tokens[3] == "\n")
        ++depth;
      else if ((depth > 0 && word == "endif") || (depth == 1 && word.starts_with("el")))
        --depth;
    }
    if (depth == 0) live.push_back(tokens.front());
  }
  return live;
}

class SignatureReader {
 public:
  std::vector<KernelSignature> read(Tokens rest) {
    std::vector<KernelSignature> kernels;
    Tokens start = rest;  // Of the declaration that is being read.
    while (!rest.empty()) {
      const std::string& token = rest.front();
      if (token == "#") {
        const Tokens next = from(rest, "\n");
        read_directive(rest.first(rest.size() - next.size()));
        start = rest = next;
      } else if (token == "{" && !is_a_type(start.first(start.size() - rest.size()))) {
        read_function(start.first(start.size() - rest.size()), enclosed(rest), kernels);
        start = rest = after_brackets(rest);
      } else if (token == ";") {
        read_type(start.first(start.size() - rest.size()));
        start = rest = rest.subspan(1);
      } else {
        rest = token == "{" ? after_brackets(rest) : rest.subspan(1);
      }
    }
    return kernels;
  }

 private:
  static bool is_a_type(Tokens head) {
    return !from(head, "typedef").empty() || (!from(head, "struct").empty() && head.back() != ")");
  }

  /// The last branch of a condition is mostly the one that holds where nothing is defined.
  void define(const std::string& name, Declaration meaning) {
    const auto earlier = types_.find(name);
    if (earlier != types_.end() &&
        (earlier->second.in_doubt || earlier->second.type != meaning.type))
      meaning.in_doubt = true;
    types_[name] = std::move(meaning);
  }

  void read_directive(Tokens line) {
    constexpr std::size_t kLongestType = 3;
    if (line.size() < 4 || line[1] != "define") return;
    if (line[3] != "(" && starts_a_kernel(line.subspan(3))) kernel_words_.push_back(line[2]);
    if (line.size() > 3 + kLongestType) return;
    std::vector<std::string> as_declared(line.begin() + 3, line.end());
    as_declared.push_back(line[2]);
    define(line[2], declaration(as_declared));
  }

  [[nodiscard]] bool starts_a_kernel(Tokens tokens) const {
    return std::ranges::find_first_of(tokens, kernel_words_) != tokens.end();
  }

  void read_type(Tokens statement) {
    const Tokens braces = from(statement, "{");
    const Tokens structure = from(statement, "struct");
    const bool is_typedef = !from(statement, "typedef").empty();
    if (braces.empty() || structure.size() <= braces.size()) {
      if (is_typedef) define(statement.back(), declaration(statement));
      return;
    }
    const Declaration meaning{.type = "struct", .members = members_in(enclosed(braces))};
    if (is_typedef) define(statement.back(), meaning);
    if (structure[1] != "{") define(structure[1], meaning);
  }

  /// An array counts as that many members.
  [[nodiscard]] std::vector<Declaration> members_in(Tokens body) const {
    constexpr int kMostMembers = 64;
    std::vector<Declaration> members;
    for (const Tokens line : parts_of(body, ";")) {
      std::optional<Declaration> first;
      for (const Tokens part : parts_of(line, ",")) {
        Declaration member = first.value_or(declaration(part));
        member.name = declaration(part).name;
        if (!first) first = member;
        const Tokens length = enclosed(from(part, "["));
        const int count = length.empty() ? 1 : number_in<int>(resolved(length.front())).value_or(1);
        // Those of a structure within count too, which keeps the whole small.
        for (int i = 0; i < count && weight_of(members) + weight_of(member.members) < kMostMembers;
             ++i)
          members.push_back(member);
      }
    }
    return members;
  }

  static int weight_of(const std::vector<Declaration>& members) {
    int weight = 0;
    for (const Declaration& member : members) weight += 1 + weight_of(member.members);
    return weight;
  }

  [[nodiscard]] std::string resolved(const std::string& word) const {
    return types_.contains(word) ? types_.at(word).type : word;
  }

  [[nodiscard]] Declaration declaration(Tokens tokens) const {
    Declaration made;
    std::vector<std::string> words;
    bool is_unsigned = false;
    for (; !tokens.empty() && tokens.front() != "["; tokens = tokens.subspan(1)) {
      const std::string& token = tokens.front();
      const std::string word = token.starts_with("__") ? token.substr(2) : token;
      if (word == "attribute__" && tokens.size() > 1) {
        tokens =
            tokens.subspan(std::min(enclosed(tokens.subspan(1)).size() + 2, tokens.size() - 1));
      } else if (word == "unsigned") {
        is_unsigned = true;
      } else if (!qualify(made, word) && is_in_a_word(token.front())) {
        words.push_back(token);
      }
    }
    if (words.empty()) return made;
    made.pointer = made.pointer || !tokens.empty();  // An array.
    made.name = words.back();
    made.type = words.size() > 1 ? words.front() : "int";
    if (const auto known = types_.find(made.type); known != types_.end()) {
      made.type = known->second.type;
      made.members = known->second.members;
      made.in_doubt = known->second.in_doubt;
      made.pointer = made.pointer || known->second.pointer;
    }
    if (is_unsigned) made.type.insert(0, "u");
    return made;
  }

  /// False if the word is no qualifier.
  static bool qualify(Declaration& made, const std::string& word) {
    static const auto kQualifiers = split(
        "* const constant read_only write_only local global private volatile restrict restrict__ "
        "read_write signed struct typedef",
        ' ');
    if (word == "*") made.pointer = true;
    if (word == "local") made.local = true;
    if (word == "write_only") made.write_only = true;
    if (!made.pointer && (word == "const" || word == "constant" || word == "read_only"))
      made.read_only = true;
    return std::ranges::count(kQualifiers, word) > 0;
  }

  void read_function(Tokens head, Tokens body, std::vector<KernelSignature>& kernels) const {
    if (!starts_a_kernel(head)) return;
    Tokens named = from(head, "void");
    if (named.empty()) named = {std::ranges::find_first_of(head, kernel_words_), head.end()};
    named = named.subspan(1);
    while (!named.empty() && named.front() == "__attribute__")
      named = after_brackets(named.subspan(1));
    if (named.size() < 2 || named[1] != "(") return;
    KernelSignature& kernel = kernels.emplace_back(KernelSignature{named.front()});
    for (const Tokens part : parts_of(enclosed(named.subspan(1)), ",")) {
      if (part.size() > 1) kernel.parameters.push_back(declaration(part));
    }
    if (const Tokens required = from(head, "reqd_work_group_size"); !required.empty()) {
      for (const Tokens side : parts_of(enclosed(required.subspan(1)), ","))
        kernel.group_size.push_back(resolved(side.front()));
    }
    for (std::size_t i = 0; i + 2 < body.size(); ++i) {
      if (body[i] != "get_global_id" && body[i] != "get_group_id") continue;
      kernel.dimensions = std::max(kernel.dimensions, body[i + 2] == "2"   ? 3
                                                      : body[i + 2] == "1" ? 2
                                                                           : 1);
    }
  }

  std::vector<std::string> kernel_words_ = {"kernel", "__kernel"};  ///< And macros for them.
  std::map<std::string, Declaration>
      types_;  ///< Also short definitions of numbers, as their `type`.
};

}  // namespace

std::vector<KernelSignature> kernel_signatures(std::string_view source) {
  return SignatureReader().read(live_tokens(tokens_of(source)));
}

}  // namespace clbench::manifest
