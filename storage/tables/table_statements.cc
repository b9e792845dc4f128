#include "storage/tables/table_statements.h"

namespace entitled::storage {
namespace {

// Adds a column to the statement's parameters, and to a select list that gives one row an element. A column
// that is the same in every row travels once. In a few rows that happens by chance, and each combination
// would be another statement to prepare.
void Unnest(const Column& column, ArrayWriter& array, Statement& statement, std::string& list) {
  constexpr size_t kManyRows = 16;
  std::optional<Parameter> common =
      array.count() == 1 || array.count() >= kManyRows ? array.CommonValue() : std::nullopt;
  const bool is_common = common.has_value();
  statement.parameters.push_back(is_common ? *std::move(common) : std::move(array).Finish());
  absl::StrAppend(&list, list.empty() ? "" : ", ", is_common ? "($" : "unnest($",
                  statement.parameters.size());
  if (column.is_list && !is_common) absl::StrAppend(&list, "::", column.type->name, "_list[]");
  absl::StrAppend(&list, ") AS ", column.name);
}

// Pairs the rows of t with those of u, where u is the select list `list`.
std::string MatchIds(const Layout& layout, ColumnArrays& ids, Statement& statement, std::string& list,
                     absl::string_view equals = " = ") {
  std::string condition;
  for (size_t i = 0; i < layout.id_columns; ++i) {
    const Column& column = layout.columns[i];
    Unnest(column, ids[i], statement, list);
    absl::StrAppend(&condition, i == 0 ? "" : " AND ", "t.", column.name, equals, "u.", column.name);
  }
  return condition;
}

// The same by ctid, if each row has one. Another row may lie there by now, so the ids are compared too, in a
// way that no index can serve.
std::string MatchLoaded(const Layout& layout, LoadedRows& rows, Statement& statement, std::string& list) {
  if (rows.ctids.count() < rows.columns[0].count()) return MatchIds(layout, rows.columns, statement, list);
  Unnest({"loaded_ctid", &kTid}, rows.ctids, statement, list);
  return "t.ctid = u.loaded_ctid AND " +
         MatchIds(layout, rows.columns, statement, list, " IS NOT DISTINCT FROM ");
}

// What follows "... table t" to pick the rows with these ids.
std::string WithIds(const Layout& layout, ColumnArrays& ids, Statement& statement, absl::string_view join) {
  if (layout.id_columns == 1) {
    statement.parameters.push_back(std::move(ids[0]).Finish());
    return absl::StrCat(" WHERE t.", layout.columns[0].name, " = ANY ($1)");
  }
  std::string list;
  const std::string condition = MatchIds(layout, ids, statement, list);
  return absl::StrCat(join, " (SELECT ", list, ") u WHERE ", condition);
}

}  // namespace

Statement SelectRows(const Layout& layout, absl::string_view select_list, ColumnArrays& ids) {
  Statement statement;
  statement.sql =
      absl::StrCat("SELECT ", select_list, " FROM ", layout.view != nullptr ? layout.view : layout.table,
                   " t", WithIds(layout, ids, statement, ","));
  return statement;
}

Statement InsertRows(const Layout& layout, ColumnArrays& rows) {
  Statement statement;
  std::string names;
  std::string list;
  for (size_t i = 0; i < layout.columns.size(); ++i) {
    if (!rows[i].has_values()) continue;
    absl::StrAppend(&names, names.empty() ? "" : ", ", layout.columns[i].name);
    Unnest(layout.columns[i], rows[i], statement, list);
  }
  statement.sql = absl::StrCat("INSERT INTO ", layout.table, " (", names, ") SELECT ", list);
  return statement;
}

Statement UpdateRows(const Layout& layout, ColumnArrays& old_rows, LoadedRows& new_rows) {
  Statement statement;
  std::string list;
  std::string condition = MatchLoaded(layout, new_rows, statement, list);
  std::string changes;
  for (size_t i = layout.id_columns; i < layout.columns.size(); ++i) {
    if (old_rows[i] == new_rows.columns[i]) continue;
    const absl::string_view name = layout.columns[i].name;
    Unnest(layout.columns[i], new_rows.columns[i], statement, list);
    absl::StrAppend(&changes, changes.empty() ? "" : ", ", name, " = u.", name);
    if (name == "version") absl::StrAppend(&condition, " AND t.version = u.version - 1");
  }
  statement.sql = absl::StrCat("UPDATE ", layout.table, " t SET ", changes, " FROM (SELECT ", list,
                               ") u WHERE ", condition);
  return FailingUnlessAllFound(std::move(statement), layout.table, new_rows.columns[0].count());
}

Statement DeleteRows(const Layout& layout, LoadedRows& rows) {
  Statement statement;
  std::string list;
  const std::string condition = MatchLoaded(layout, rows, statement, list);
  statement.sql =
      absl::StrCat("DELETE FROM ", layout.table, " t USING (SELECT ", list, ") u WHERE ", condition);
  return FailingUnlessAllFound(std::move(statement), layout.table, rows.columns[0].count());
}

Statement FailingUnlessAllFound(Statement change, absl::string_view table, size_t count) {
  change.parameters.push_back(Parameter::Of(static_cast<int64_t>(count)));
  change.sql = absl::StrCat("WITH found AS (", change.sql, " RETURNING 1) SELECT raise_lost_race('", table,
                            "') FROM found HAVING count(*) <> $", change.parameters.size());
  return change;
}

Statement LockRows(const Layout& layout, ColumnArrays& ids) {
  Statement statement;
  statement.sql = absl::StrCat("UPDATE ", layout.table, " t SET version = version",
                               WithIds(layout, ids, statement, " FROM"));
  return statement;
}

Statement SelectUnlockedKeys(const Layout& layout, ColumnArrays& ids) {
  Statement statement;
  statement.sql = absl::StrCat("SELECT t.", layout.columns[0].name, " FROM ", layout.table, " t",
                               WithIds(layout, ids, statement, ","), " FOR NO KEY UPDATE SKIP LOCKED");
  return statement;
}

}  // namespace entitled::storage
