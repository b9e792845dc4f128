#pragma once

#include "storage/tables/row_codec.h"

// The statements that load and write rows by id. Each handles any number of rows, and takes its arrays apart.
namespace entitled::storage {

// Loaded rows that are to be updated or deleted, and the ctids of those that have one.
struct LoadedRows {
  explicit LoadedRows(const Layout& layout) : columns(layout) {}

  void AddCtid(Ctid ctid) {
    if (ctid) ctids.Add(ctid);
  }

  ColumnArrays columns;
  ArrayWriter ctids{kTid};
};

Statement SelectRows(const Layout& layout, absl::string_view select_list, ColumnArrays& ids);
Statement InsertRows(const Layout& layout, ColumnArrays& rows);
// These two fail with ABORTED if a row is gone, has moved, or no longer has its old version.
Statement UpdateRows(const Layout& layout, ColumnArrays& old_rows, LoadedRows& new_rows);
Statement DeleteRows(const Layout& layout, LoadedRows& rows);
// Makes an UPDATE or DELETE of `table` fail with ABORTED unless it changes `count` rows.
Statement FailingUnlessAllFound(Statement change, absl::string_view table, size_t count);

// Locks those that exist. Citus has no SELECT FOR UPDATE across shards.
Statement LockRows(const Layout& layout, ColumnArrays& ids);
// Gives, and locks, the keys of those that no other transaction has locked. Not for Citus.
Statement SelectUnlockedKeys(const Layout& layout, ColumnArrays& ids);

}  // namespace entitled::storage
