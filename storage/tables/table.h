#pragma once

namespace entitled::storage {

// A record's table and columns, from which its statements are made. Columns(c, row) shows `c` each
// column in turn, starting with those of the row's id:
//   c(name, field)                a plain column
//   c.Bytes(name, field)          a bytea
//   c.Unread(name, field)         a bytea that is written and not loaded
//   c.List(name, vector, member)  an array of one member of each element
// Rows are written to kName, and found by id there too unless there is a kView.
template <typename Row>
struct Table;

// The tables that most writes change have a kChangedByCtid. Going straight to where a row was loaded from
// spares a second search of the index.
template <typename Row>
concept ChangedByCtid = Table<Row>::kChangedByCtid;

}  // namespace entitled::storage
