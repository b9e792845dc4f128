#include "storage/tables/loads.h"

#include "absl/strings/str_replace.h"
#include "storage/tables/query_text.h"
#include "storage/tables/table_statements.h"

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

Statement AskAbout(absl::string_view columns, const QueryText& text, const std::vector<Subject>& subjects,
                   const Arguments& arguments) {
  Statement statement{absl::StrReplaceAll(text.sql, {{"{row}", columns}})};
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
    if (row.embedded_transaction.key) {
      row.embedded_transaction.purchase = row.key;
      set.transactions.Load(row.embedded_transaction);
    }
  }
  return row;
}

std::string SelectList(const Layout& layout, bool with_place) {
  return absl::StrCat(layout.select_list, with_place ? ", t.ctid" : "");
}

Place ReceivePlace(ResultRow& result, bool with_place) {
  Place place;
  if (with_place) ReadBinary(result.Next(), place);
  return place;
}

template <typename Row>
void LoadShelf(WorkingSet& set, Shelf<Row>& shelf, bool with_places, std::vector<Statement>& statements) {
  const Layout& layout = LayoutOf<Row>();
  if (const auto wanted = shelf.TakeWanted(); !wanted.empty()) {
    ColumnArrays ids(layout);
    for (const auto& id : wanted) ids.AddId(id);
    const bool with_place = with_places && layout.view == nullptr;
    statements.push_back(SelectRows(layout, SelectList(layout, with_place), ids));
    statements.back().on_row = [&set, &shelf, with_place](ResultRow& result) {
      Row row = Receive<Row>(set, result);
      shelf.Load(std::move(row), ReceivePlace(result, with_place));
    };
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
    const bool editable = GivesEditableRows(question.first);
    const bool with_place = with_places && editable;
    statements.push_back(AskAbout(SelectList(layout, with_place), text, subjects, question.second));
    statements.back().on_row = [&set, &shelf, &answers = answers, editable, with_place,
                                has_key = text.subjects != QueryText::Subjects::kNone](ResultRow& result) {
      Row row = Receive<Row>(set, result);
      if (editable) shelf.Load(row, ReceivePlace(result, with_place));
      Subject subject;
      if (has_key) ReadBinary(result.Next(), subject.key);
      answers.lower_bound(subject)->second->push_back(std::move(row));
    };
  }
}

}  // namespace

std::vector<Statement> LoadStatements(WorkingSet& set, bool with_places) {
  std::vector<Statement> statements;
  if (!std::exchange(set.head_loaded, true)) statements.push_back(LoadHead(set.head));
  set.ForEachWrittenShelf([&](auto& shelf) { LoadShelf(set, shelf, with_places, statements); });
  set.ForEachReadShelf([&](auto& shelf) { LoadShelf(set, shelf, /*with_places=*/false, statements); });
  return statements;
}

}  // namespace entitled::storage
