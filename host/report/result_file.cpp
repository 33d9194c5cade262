#include "report/result_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include "model/files.hpp"
#include "model/text.hpp"
#include "report/result_parser.hpp"

namespace clbench {
namespace {
namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Null for UTF-8. JSON starts with an ASCII character, so the zeros tell where there is no mark.
const char* wide_encoding(std::string_view text) {
  if (text.size() < 4) return nullptr;
  if (text.substr(2, 2) == "\0\0"sv && text[0] != 0) return "UTF-32LE";
  if (text.starts_with("\0\0"sv)) return text[3] != 0 ? "UTF-32BE" : nullptr;
  if (text.starts_with("\xFF\xFE") || text[1] == 0) return "UTF-16LE";
  if (text.starts_with("\xFE\xFF") || text[0] == 0) return "UTF-16BE";
  return nullptr;
}

/// Stops at the first bad character, so that the parser finds the text cut short there.
std::string to_utf8(std::string text) {
  const char* encoding = wide_encoding(text);
  if (encoding == nullptr) return text;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw UsageError(fmt::format("this system cannot read {}; save the file as UTF-8", encoding));
  }
  std::string converted(text.size() * 3 / 2, '\0');
  char* from = text.data();
  char* to = converted.data();
  std::size_t unread = text.size();
  std::size_t room = converted.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  converted.resize(converted.size() - room);
  return converted;
}

std::string text_of(const fs::path& path) {
  std::error_code error;
  // A pipe could block for ever, and has no size to check.
  if (!fs::is_regular_file(path, error)) {
    throw NotAResult(error ? error.message() : "not a regular file");
  }
  if (const auto size = fs::file_size(path, error); !error && size > kLargestResultFile) {
    throw UsageError(fmt::format("it holds {}, and the limit for a result file is {}",
                                 format_bytes(static_cast<double>(size)),
                                 format_bytes(kLargestResultFile)));
  }
  auto text = read_file(path);
  if (!text) throw UsageError("cannot be read; check its permissions");
  return to_utf8(std::move(*text));
}

Result read(const fs::path& path, Extent extent) {
  const auto located = [&](const UsageError& error) {
    return plain_line(path.string() + ": " + error.what());
  };
  try {
    const std::string text = text_of(path);
    // The version must be known before any row is judged, wherever in the file it stands.
    Result head = parse_result(text, Extent::head);
    if (extent == Extent::head) return head;
    return parse_result(text, extent);
  } catch (const NotAResult& error) {
    throw NotAResult(located(error));
  } catch (const UsageError& error) {
    throw UsageError(located(error));
  }
}

}  // namespace

Result read_result_head(const fs::path& path) { return read(path, Extent::head); }
Result read_result(const fs::path& path) { return read(path, Extent::whole); }

}  // namespace clbench
