#pragma once

#include "storage/tables/row_codec.h"

// The statements that load and write rows by id. Each handles any number of rows, and takes its arrays apart.
namespace entitled::storage {

// Loaded rows that are to change, with their places. Going straight there spares a search of the index.
struct Targets {
  explicit Targets(const Layout& layout) : rows(layout) {}

  void AddPlace(Place place) {
    if (place) places.Add(place);
  }

  ColumnArrays rows;
  ArrayWriter places{kTid};
};

Statement SelectRows(const Layout& layout, absl::string_view select_list, ColumnArrays& ids);
Statement InsertRows(const Layout& layout, ColumnArrays& rows);
// These two fail with ABORTED if a row is no longer in its place, or no longer has its old version.
Statement UpdateRows(const Layout& layout, ColumnArrays& old_rows, Targets& new_rows);
Statement DeleteRows(const Layout& layout, Targets& ids);
// Locks those that exist. Citus has no SELECT FOR UPDATE across shards.
Statement LockRows(const Layout& layout, ColumnArrays& ids);

}  // namespace entitled::storage
