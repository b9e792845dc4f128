#include "storage/tables/loads.h"

#include "absl/strings/str_replace.h"
#include "storage/tables/query_text.h"
#include "storage/tables/table_statements.h"

namespace entitled::storage {
namespace {

Statement LoadHead(Head& head) {
  return {
      "SELECT feed_position, catalog_version, catalog_revision, names_revision, clock_timestamp() FROM head "
      "WHERE one",
      {},
      [&head](ResultRow& row) {
        ReadBinary(row.Next(), head.feed_position);
        ReadBinary(row.Next(), head.catalog_version);
        ReadBinary(row.Next(), head.catalog_revision);
        ReadBinary(row.Next(), head.names_revision);
        ReadBinary(row.Next(), head.database_time);
      }};
}

Statement QueryStatement(const Query& query, const Layout& layout, const std::vector<QuerySubject>& subjects,
                         const Arguments& arguments) {
  Statement statement{absl::StrReplaceAll(SqlOf(query), {{"{row}", layout.select_list}})};
  const auto add_keys = [&](Digest QuerySubject::*part) {
    ArrayWriter keys(kUuid);
    for (const QuerySubject& subject : subjects) keys.Add(subject.*part);
    statement.parameters.push_back(std::move(keys).Finish());
  };
  if (query.subject != Query::Subject::kNone) add_keys(&QuerySubject::key);
  if (query.subject == Query::Subject::kPayment) add_keys(&QuerySubject::purchase);
  for (const Argument& argument : arguments) {
    statement.parameters.push_back(
        std::visit([](const auto& value) { return Parameter::Of(value); }, argument));
  }
  return statement;
}

template <typename Row>
Row Receive(WorkingSet& set, ResultRow& result) {
  Row row = ReadRow<Row>(result);
  if constexpr (std::same_as<Row, Purchase>) {
    if (row.embedded_transaction.key) {
      row.embedded_transaction.purchase = row.key;
      set.cache<Transaction>().Load(row.embedded_transaction);
    }
  }
  return row;
}

template <typename Row>
void LoadTable(WorkingSet& set, RowCache<Row>& cache, std::vector<Statement>& statements) {
  const Layout& layout = LayoutOf<Row>();
  if (const auto wanted = cache.StartLoad(); !wanted.empty()) {
    ColumnArrays ids(layout);
    for (const auto& id : wanted) ids.AddId(id);
    statements.push_back(SelectRows(layout, ids));
    statements.back().on_row = [&set, &cache](ResultRow& result) { cache.Load(Receive<Row>(set, result)); };
  }
  for (auto& [call, results] : cache.queries()) {
    std::vector<QuerySubject> subjects;
    for (auto& [subject, rows] : results) {
      if (rows) continue;
      subjects.push_back(subject);
      rows.emplace();
    }
    if (subjects.empty()) continue;
    const Query& query = *call.first;
    statements.push_back(QueryStatement(query, layout, subjects, call.second));
    statements.back().on_row = [&set, &cache, &results = results, &query](ResultRow& result) {
      Row row = Receive<Row>(set, result);
      // A row with a version of its own can be changed however it was found.
      if (query.gives_children || VersionedRow<Row>) cache.Load(row);
      QuerySubject subject;
      if (query.subject != Query::Subject::kNone) ReadBinary(result.Next(), subject.key);
      results.lower_bound(subject)->second->push_back(std::move(row));
    };
  }
}

}  // namespace

std::vector<Statement> LoadStatements(WorkingSet& set) {
  std::vector<Statement> statements;
  if (!std::exchange(set.head_loaded, true)) statements.push_back(LoadHead(set.head));
  set.ForEachCache([&](auto& cache) { LoadTable(set, cache, statements); });
  return statements;
}

}  // namespace entitled::storage
