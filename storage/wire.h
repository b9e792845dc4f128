#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "absl/strings/string_view.h"
#include "storage/records/instant.h"
#include "storage/records/keys.h"

// Values in PostgreSQL's binary format, which spares both sides the parsing and quoting of text.
namespace entitled::storage {

struct SqlType {
  const char* name;
  uint32_t oid;
  uint32_t array_oid;
};

inline constexpr SqlType kBoolean{"boolean", 16, 1000};
inline constexpr SqlType kBytea{"bytea", 17, 1001};
inline constexpr SqlType kBigint{"bigint", 20, 1016};
inline constexpr SqlType kSmallint{"smallint", 21, 1005};
inline constexpr SqlType kText{"text", 25, 1009};
inline constexpr SqlType kTimestamptz{"timestamptz", 1184, 1185};
inline constexpr SqlType kUuid{"uuid", 2950, 2951};

template <typename T>
constexpr const SqlType& SqlTypeOf() {
  if constexpr (std::same_as<T, bool>) return kBoolean;
  if constexpr (std::is_enum_v<T>) return kSmallint;
  if constexpr (std::derived_from<T, Digest>) return kUuid;
  if constexpr (std::same_as<T, Instant>) return kTimestamptz;
  if constexpr (std::convertible_to<T, absl::string_view>) return kText;
  return kBigint;
}

// Whatever means "none" in a record is NULL in the database.
template <typename T>
bool IsNull(const T& value) {
  if constexpr (std::is_scalar_v<T>) {
    return false;
  } else if constexpr (std::convertible_to<T, absl::string_view>) {
    return value.empty();
  } else {
    return !value;
  }
}

template <std::unsigned_integral T>
void AppendBigEndian(std::string& out, T value) {
  char bytes[sizeof(T)];
  for (size_t i = 0; i < sizeof(T); ++i) bytes[i] = static_cast<char>(value >> (8 * (sizeof(T) - 1 - i)));
  out.append(bytes, sizeof(T));
}

template <std::unsigned_integral T>
T ReadBigEndian(const char* bytes) {
  uint64_t value = 0;
  for (size_t i = 0; i < sizeof(T); ++i) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return static_cast<T>(value);
}

// PostgreSQL counts from 2000, and takes the two extremes for its infinities.
inline constexpr int64_t kPostgresEpochMicros = 946'684'800 * kSecondMicros;
inline int64_t ShiftEpoch(int64_t micros, int64_t by) {
  return micros == Instant().unix_micros || micros == Instant::Forever().unix_micros ? micros : micros + by;
}

template <typename T>
void AppendBinary(std::string& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out.push_back(value ? 1 : 0);
  } else if constexpr (std::is_enum_v<T>) {
    AppendBigEndian(out, static_cast<uint16_t>(value));
  } else if constexpr (std::same_as<T, int64_t>) {
    AppendBigEndian(out, static_cast<uint64_t>(value));
  } else if constexpr (std::derived_from<T, Digest>) {
    AppendBigEndian(out, value.high);
    AppendBigEndian(out, value.low);
  } else if constexpr (std::same_as<T, Instant>) {
    AppendBinary(out, ShiftEpoch(value.unix_micros, -kPostgresEpochMicros));
  } else if constexpr (std::same_as<T, std::optional<int64_t>>) {
    AppendBinary(out, value.value_or(0));
  } else {
    out.append(value.data(), value.size());
  }
}

// Leaves `value` alone for NULL, which is empty.
template <typename T>
void ReadBinary(absl::string_view bytes, T& value) {
  if (bytes.empty()) return;
  if constexpr (std::same_as<T, bool>) {
    value = bytes[0] != 0;
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(ReadBigEndian<uint16_t>(bytes.data()));
  } else if constexpr (std::derived_from<T, Digest>) {
    value.high = ReadBigEndian<uint64_t>(bytes.data());
    value.low = ReadBigEndian<uint64_t>(bytes.data() + 8);
  } else if constexpr (std::same_as<T, Instant>) {
    value.unix_micros =
        ShiftEpoch(static_cast<int64_t>(ReadBigEndian<uint64_t>(bytes.data())), kPostgresEpochMicros);
  } else if constexpr (std::convertible_to<T, absl::string_view>) {
    value = T(bytes);
  } else {
    value = static_cast<int64_t>(ReadBigEndian<uint64_t>(bytes.data()));
  }
}

// A statement's parameter.
struct Parameter {
  uint32_t oid = 0;
  std::string bytes;

  // Never NULL: "none" is the least key or time, from which a first page starts.
  template <typename T>
  static Parameter Of(const T& value) {
    Parameter parameter{SqlTypeOf<T>().oid};
    AppendBinary(parameter.bytes, value);
    return parameter;
  }
};

// Builds an array parameter of one dimension.
class ArrayWriter {
 public:
  explicit ArrayWriter(const SqlType& type) : type_(&type), bytes_(kHeaderBytes, '\0') {}

  template <typename T>
  void Add(const T& value) {
    const size_t start = bytes_.size();
    AppendBigEndian(bytes_, kNullLength);
    ++count_;
    if (IsNull(value)) return;
    has_values_ = true;
    AppendBinary(bytes_, value);
    Patch(start, bytes_.size() - start - 4);
  }

  bool has_values() const { return has_values_; }
  bool operator==(const ArrayWriter&) const = default;
  Parameter Finish() &&;

  static constexpr size_t kHeaderBytes = 20;
  static constexpr uint32_t kNullLength = ~uint32_t{0};

 private:
  void Patch(size_t offset, size_t value) {
    for (size_t i = 0; i < 4; ++i) bytes_[offset + i] = static_cast<char>(value >> (8 * (3 - i)));
  }

  const SqlType* type_;
  std::string bytes_;
  size_t count_ = 0;
  bool has_values_ = false;
};

// Reads an array of one dimension. A NULL element is empty.
class ArrayReader {
 public:
  explicit ArrayReader(absl::string_view bytes)
      : rest_(absl::ClippedSubstr(bytes, ArrayWriter::kHeaderBytes)) {}

  bool done() const { return rest_.size() < 4; }
  absl::string_view Next();

 private:
  absl::string_view rest_;
};

// Adds an element to an array literal, which starts out empty. A list inside a row travels in this form,
// since an array of rows can't hold lists of different lengths.
void AddToLiteral(std::string& literal, absl::string_view text);
void AddToLiteral(std::string& literal, const Digest& digest);
void AddToLiteral(std::string& literal, int64_t number);

}  // namespace entitled::storage
