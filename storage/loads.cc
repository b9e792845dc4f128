#include "storage/loads.h"

#include "absl/strings/str_replace.h"
#include "storage/query_text.h"
#include "storage/table_statements.h"

namespace entitled::storage {
namespace {

Statement LoadHead(Head& head) {
  return {"SELECT feed_position, catalog_version, names_revision, clock_timestamp() FROM head WHERE one",
          {},
          [&head](ResultRow& row) {
            ReadBinary(row.Next(), head.feed_position);
            ReadBinary(row.Next(), head.catalog_version);
            ReadBinary(row.Next(), head.names_revision);
            ReadBinary(row.Next(), head.database_time);
          }};
}

Statement AskAbout(const Layout& layout, const QueryText& text, const std::vector<Subject>& subjects,
                   const Arguments& arguments) {
  Statement statement{absl::StrReplaceAll(text.sql, {{"{row}", layout.select_list}})};
  const auto add_keys = [&](Digest Subject::*part) {
    ArrayWriter keys(kUuid);
    for (const Subject& subject : subjects) keys.Add(subject.*part);
    statement.parameters.push_back(std::move(keys).Finish());
  };
  if (text.subjects != QueryText::Subjects::kNone) add_keys(&Subject::key);
  if (text.subjects == QueryText::Subjects::kKeysWithin) add_keys(&Subject::within);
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
    if (row.inner.key) {
      row.inner.purchase = row.key;
      set.transactions.Load(row.inner);
    }
  }
  return row;
}

template <typename Row>
void LoadShelf(WorkingSet& set, Shelf<Row>& shelf, std::vector<Statement>& statements) {
  const Layout& layout = LayoutOf<Row>();
  if (const auto wanted = shelf.TakeWanted(); !wanted.empty()) {
    ColumnArrays ids(layout);
    for (const auto& id : wanted) ids.AddId(id);
    statements.push_back(SelectRows(layout, ids));
    statements.back().on_row = [&](ResultRow& result) { shelf.Load(Receive<Row>(set, result)); };
  }
  for (auto& [question, answers] : shelf.questions()) {
    std::vector<Subject> subjects;
    for (auto& [subject, answer] : answers) {
      if (answer) continue;
      subjects.push_back(subject);
      answer.emplace();
    }
    if (subjects.empty()) continue;
    const QueryText text = TextOf(question.first);
    statements.push_back(AskAbout(layout, text, subjects, question.second));
    statements.back().on_row = [&set, &shelf, &answers = answers,
                                editable = GivesEditableRows(question.first),
                                has_key = text.subjects != QueryText::Subjects::kNone](ResultRow& result) {
      Row row = Receive<Row>(set, result);
      Subject subject;
      if (has_key) ReadBinary(result.Next(), subject.key);
      if (editable) shelf.Load(row);
      answers.lower_bound(subject)->second->push_back(std::move(row));
    };
  }
}

}  // namespace

std::vector<Statement> LoadStatements(WorkingSet& set) {
  std::vector<Statement> statements;
  if (!std::exchange(set.head_loaded, true)) statements.push_back(LoadHead(set.head));
  set.ForEachShelf([&](auto& shelf) { LoadShelf(set, shelf, statements); });
  return statements;
}

}  // namespace entitled::storage
