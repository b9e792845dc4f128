#pragma once

#include "storage/row_codec.h"

// The statements that load and write rows by id. Each handles any number of rows, and takes its arrays apart.
namespace entitled::storage {

Statement SelectRows(const Layout& layout, ColumnArrays& ids);
Statement InsertRows(const Layout& layout, ColumnArrays& rows);
// A row with a version that is no longer the old one fails the statement with ABORTED.
Statement UpdateRows(const Layout& layout, ColumnArrays& old_rows, ColumnArrays& new_rows);
Statement DeleteRows(const Layout& layout, ColumnArrays& ids);
// Locks those that exist. Citus has no SELECT FOR UPDATE across shards.
Statement LockRows(const Layout& layout, ColumnArrays& ids);

}  // namespace entitled::storage
