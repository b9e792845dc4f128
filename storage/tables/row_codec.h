#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "storage/postgres/session.h"
#include "storage/postgres/wire.h"
#include "storage/records/row_traits.h"
#include "storage/tables/account_tables.h"
#include "storage/tables/economy_tables.h"
#include "storage/tables/known_values.h"
#include "storage/tables/purchase_tables.h"
#include "storage/tables/shared_tables.h"

// Turns records into statements' parameters and results into records, by walking Table<Row>::Columns.
namespace entitled::storage {

struct Column {
  const char* name;
  const SqlType* type;  // Of the value or, for a list, of its elements.
  bool is_list = false;
  bool is_read = true;
};

// A table, without its record's type.
struct Layout {
  const char* table;
  const char* view;  // Where rows are found by id, or null for the table.
  size_t id_columns;
  std::vector<Column> columns;
  std::string select_list;  // Of the table under the alias t.

  // Used by Table<Row>::Columns.
  template <typename T>
  void operator()(const char* name, const T& /*field*/) {
    columns.push_back({name, &SqlTypeOf<T>()});
  }
  void Bytes(const char* name, absl::string_view /*field*/) { columns.push_back({name, &kBytea}); }
  void Unread(const char* name, absl::string_view /*field*/) {
    columns.push_back({name, &kBytea, false, false});
  }
  template <typename T, typename Member>
  void List(const char* name, const std::vector<T>& /*list*/, Member /*member*/) {
    columns.push_back(
        {name, &SqlTypeOf<std::remove_cvref_t<std::invoke_result_t<Member, const T&>>>(), true});
  }
};

template <typename Row>
const Layout& LayoutOf() {
  static const Layout* const layout = [] {
    auto* made = new Layout{Table<Row>::kName, nullptr, std::tuple_size_v<IdOf<Row>>};
    if constexpr (requires { Table<Row>::kView; }) made->view = Table<Row>::kView;
    const Row blank{};
    Table<Row>::Columns(*made, blank);
    for (const Column& column : made->columns) {
      if (column.is_read)
        absl::StrAppend(&made->select_list, made->select_list.empty() ? "t." : ", t.", column.name);
    }
    return made;
  }();
  return *layout;
}

// Any number of rows, as one array a column.
class ColumnArrays {
 public:
  explicit ColumnArrays(const Layout& layout) {
    arrays_.reserve(layout.columns.size());
    for (const Column& column : layout.columns) arrays_.emplace_back(*column.type, column.is_list);
  }

  template <typename Row>
  void Add(const Row& row) {
    next_ = 0;
    Table<Row>::Columns(*this, row);
  }

  // Fills only the id's columns.
  template <typename... Parts>
  void AddId(const std::tuple<Parts...>& id) {
    next_ = 0;
    std::apply([&](const auto&... parts) { (arrays_[next_++].Add(parts), ...); }, id);
  }

  ArrayWriter& operator[](size_t column) { return arrays_[column]; }

  // Used by Table<Row>::Columns.
  template <typename T>
  void operator()(const char* /*name*/, const T& field) {
    arrays_[next_++].Add(field);
  }
  void Bytes(const char* name, absl::string_view field) { (*this)(name, field); }
  void Unread(const char* name, absl::string_view field) { (*this)(name, field); }
  template <typename T, typename Member>
  void List(const char* /*name*/, const std::vector<T>& list, Member member) {
    arrays_[next_++].AddList(list, member);
  }

 private:
  std::vector<ArrayWriter> arrays_;
  size_t next_ = 0;
};

// Fills a record from a result row that starts with its layout's select_list. Whatever the record can't hold
// exactly fails the statement.
class RowReader {
 public:
  explicit RowReader(ResultRow& result) : result_(result) {}

  // Used by Table<Row>::Columns.
  template <typename T>
  void operator()(const char* /*name*/, T& field) {
    result_.Read(field);
    CheckKnown(field);
  }
  void Bytes(const char* /*name*/, std::string& field) { result_.ReadBytes(field); }
  void Unread(const char* /*name*/, absl::string_view /*field*/) {}

  // Several columns may fill one list, each with another member of its elements.
  template <typename T, typename Member>
  void List(const char* /*name*/, std::vector<T>& list, Member member) {
    const bool is_first_column = std::exchange(last_list_, &list) != &list && list.empty();
    ArrayReader array = result_.NextArray(SqlTypeOf<std::remove_cvref_t<std::invoke_result_t<Member, T&>>>());
    size_t count = 0;
    for (; !array.done() && (is_first_column || count < list.size()); ++count) {
      auto& field = std::invoke(member, is_first_column ? list.emplace_back() : list[count]);
      result_.Decode(array.Next(), field);
      CheckKnown(field);
    }
    if (!array.done() || count != list.size())
      result_.RejectColumn("has another length than the arrays beside it");
  }

 private:
  template <typename T>
  void CheckKnown(const T& field) {
    if constexpr (std::is_enum_v<T>) {
      if (!IsKnown(field))
        result_.RejectColumn(
            absl::StrCat("has the value ", static_cast<int>(field), ", which this release does not know"));
    }
  }

  ResultRow& result_;
  const void* last_list_ = nullptr;
};

template <typename Row>
Row ReadRow(ResultRow& result) {
  Row row{};
  RowReader reader(result);
  Table<Row>::Columns(reader, row);
  return row;
}

}  // namespace entitled::storage
