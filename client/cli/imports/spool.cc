#include "client/cli/imports/spool.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <functional>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"

namespace entitled::cli {
namespace {

absl::Status StatusOf(const std::fstream& file) {
  if (file.good()) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("cannot use a temporary file: ", std::strerror(errno),
                                          "; set TMPDIR to a folder with room for three times the input"));
}

void OpenTemporary(std::fstream& file) {
  std::string path = std::filesystem::temp_directory_path() / "entitlectl-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return file.setstate(std::ios::failbit);
  file.open(path, std::ios::in | std::ios::out | std::ios::binary);
  unlink(path.c_str());
  close(descriptor);
}

// In a file a number takes 8 bytes, and a text follows its size.
void WriteNumber(std::fstream& file, int64_t number) {
  file.write(reinterpret_cast<const char*>(&number), sizeof number);
}

void WriteText(std::fstream& file, const std::string& text) {
  WriteNumber(file, std::ssize(text));
  file.write(text.data(), std::ssize(text));
}

int64_t ReadNumber(std::fstream& file) {
  int64_t number = 0;
  file.read(reinterpret_cast<char*>(&number), sizeof number);
  return file.good() ? number : 0;
}

std::string ReadText(std::fstream& file) {
  std::string text(static_cast<size_t>(ReadNumber(file)), '\0');
  file.read(text.data(), std::ssize(text));
  return text;
}

// Returns how many bytes it wrote.
int64_t WriteRow(std::fstream& file, const Spool::Row& row) {
  WriteNumber(file, row.line);
  WriteNumber(file, static_cast<int64_t>(row.state));
  WriteNumber(file, row.other_line);
  WriteText(file, row.content);
  return static_cast<int64_t>(4 * sizeof(int64_t) + row.content.size());
}

Spool::Row ReadRow(std::fstream& file) {
  return {.line = ReadNumber(file),
          .state = static_cast<Spool::State>(ReadNumber(file)),
          .other_line = ReadNumber(file),
          .content = ReadText(file)};
}

}  // namespace

absl::Status Spool::Add(const Row& row, const std::string& key) {
  if (!rows_.is_open()) OpenTemporary(rows_);
  const int64_t offset = end_offset_;
  end_offset_ += WriteRow(rows_, row);
  ++size_;
  RETURN_IF_ERROR(StatusOf(rows_));
  if (key.empty()) return absl::OkStatus();
  std::fstream& keys = keys_[std::hash<std::string>()(key) % keys_.size()];
  if (!keys.is_open()) OpenTemporary(keys);
  WriteText(keys, key);
  WriteNumber(keys, offset);
  return StatusOf(keys);
}

absl::Status Spool::MarkRepeats() {
  for (std::fstream& keys : keys_) {
    if (keys.is_open()) RETURN_IF_ERROR(MarkRepeatsIn(keys));
    keys.close();
  }
  if (size_ > 0) rows_.seekg(0);
  return StatusOf(rows_);
}

absl::Status Spool::MarkRepeatsIn(std::fstream& keys) {
  std::unordered_map<std::string, int64_t> first_offsets;
  keys.seekg(0);
  RETURN_IF_ERROR(StatusOf(keys));
  while (keys.peek() != std::fstream::traits_type::eof()) {
    std::string key = ReadText(keys);
    const int64_t offset = ReadNumber(keys);
    RETURN_IF_ERROR(StatusOf(keys));
    const auto [found, is_first] = first_offsets.try_emplace(std::move(key), offset);
    if (is_first) continue;
    const Row first = ReadAt(found->second);
    const Row row = ReadAt(offset);
    const bool same = row.content == first.content;
    Mark(offset, row, same ? State::kRepeat : State::kConflict, first.line);
    if (!same) Mark(found->second, first, State::kConflict, row.line);
  }
  return keys.bad() ? StatusOf(keys) : absl::OkStatus();
}

Spool::Row Spool::ReadAt(int64_t offset) {
  rows_.seekg(offset);
  return ReadRow(rows_);
}

// A row that is already bad keeps its own reason.
void Spool::Mark(int64_t offset, Row row, State state, int64_t other_line) {
  if (row.state != State::kGood) return;
  row.state = state;
  row.other_line = other_line;
  rows_.seekp(offset);
  WriteRow(rows_, row);
}

absl::StatusOr<std::optional<Spool::Row>> Spool::Next() {
  if (taken_ == size_) return std::nullopt;
  ++taken_;
  Row row = ReadRow(rows_);
  RETURN_IF_ERROR(StatusOf(rows_));
  return row;
}

}  // namespace entitled::cli
