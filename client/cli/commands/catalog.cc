#include <algorithm>

#include "client/cli/session.h"
#include "common/files.h"
#include "google/protobuf/text_format.h"

namespace entitled::cli {
namespace {

using google::protobuf::Message;

struct Edit {
  std::string change;  // "added", "removed", "changed" or "reordered".
  std::string what;    // "currency", "product" or "catalog".
  std::string id;
  std::string details;
};

// One field's value, for people.
std::string FieldText(const Message& message, const google::protobuf::FieldDescriptor& field) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseUtf8StringEscaping(true);
  const auto& reflection = *message.GetReflection();
  if (field.message_type() == google::protobuf::Timestamp::descriptor() &&
      reflection.HasField(message, &field)) {
    return Json(reflection.GetMessage(message, &field));
  }
  std::vector<std::string> values(static_cast<size_t>(
      field.is_repeated() ? reflection.FieldSize(message, &field) : reflection.HasField(message, &field)));
  for (int i = 0; std::string & value : values) {
    printer.PrintFieldValueToString(message, &field, field.is_repeated() ? i++ : -1, &value);
    if (field.message_type() != nullptr) value = absl::StrCat("{ ", value, "}");
  }
  return absl::StrJoin(values, " ");
}

// The fields that differ, apart from the id. Empty if none does.
std::string CompareFields(const Message& before, const Message& after) {
  std::vector<std::string> differences;
  for (int i = 0; i < after.GetDescriptor()->field_count(); ++i) {
    const auto& field = *after.GetDescriptor()->field(i);
    const std::string was = FieldText(before, field);
    const std::string is = FieldText(after, field);
    if (was == is || field.name() == "id") continue;
    differences.push_back(
        absl::StrCat(field.name(), " ", was, was.empty() ? "" : " -> ", is.empty() ? "none" : is));
  }
  return absl::StrJoin(differences, "; ");
}

template <typename Item>
void CompareItems(const std::string& what, const google::protobuf::RepeatedPtrField<Item>& before,
                  const google::protobuf::RepeatedPtrField<Item>& after, std::vector<Edit>& edits) {
  std::map<std::string, int> unmatched;
  for (int i = 0; i < before.size(); ++i) unmatched[before[i].id()] = i;
  std::vector<int> old_positions;
  for (const Item& item : after) {
    const auto old = unmatched.extract(item.id());
    if (!old) {
      edits.push_back({"added", what, item.id(), CompareFields(Item(), item)});
      continue;
    }
    old_positions.push_back(old.mapped());
    const std::string details = CompareFields(before[old.mapped()], item);
    if (!details.empty()) edits.push_back({"changed", what, item.id(), details});
  }
  for (const auto& [id, position] : unmatched) edits.push_back({"removed", what, id});
  if (!std::is_sorted(old_positions.begin(), old_positions.end())) edits.push_back({"reordered", what});
}

// Its own fields, such as cutover_time.
v1::Catalog WithoutItems(v1::Catalog catalog) {
  catalog.clear_currencies();
  catalog.clear_products();
  return catalog;
}

absl::StatusOr<std::vector<Edit>> EditsTo(Session& session, const v1::Catalog& catalog) {
  ASSIGN_OR_RETURN(const auto current, session.Call(&Client::GetCatalog));
  std::vector<Edit> edits;
  const std::string settings = CompareFields(WithoutItems(current.catalog()), WithoutItems(catalog));
  if (!settings.empty()) edits.push_back({"changed", "catalog", "", settings});
  CompareItems("currency", current.catalog().currencies(), catalog.currencies(), edits);
  CompareItems("product", current.catalog().products(), catalog.products(), edits);
  return edits;
}

void SayEdits(const std::vector<Edit>& edits) {
  if (edits.empty()) Say("No differences.");
  Table table;
  for (const Edit& edit : edits) {
    table.Add({{"Change", edit.change}, {"What", edit.what}, {"Id", edit.id}, {"Details", edit.details}});
  }
}

absl::StatusOr<v1::ApplyCatalogRequest> ReadCatalog(const Session& session) {
  v1::ApplyCatalogRequest request;
  const absl::Status status = ReadJsonFile(session.Text("file"), *request.mutable_catalog());
  // A missing file is bad input here, not something that the service lacks.
  if (!status.ok()) return absl::InvalidArgumentError(status.message());
  return request;
}

absl::Status ShowCatalog(Session& session) {
  return session.CallAndPrint(&Client::GetCatalog, [](const auto& response) {
    Remark("Version ", response.version());
    Session::PrintJson(Json(response.catalog(), /*indented=*/true));
  });
}

absl::Status CheckCatalog(Session& session) {
  ASSIGN_OR_RETURN(v1::ApplyCatalogRequest request, ReadCatalog(session));
  request.set_validate_only(true);
  return session.CallAndPrint(
      &Client::ApplyCatalog, [](const auto&) { Say("The service would accept it."); }, request);
}

absl::Status DiffCatalog(Session& session) {
  ASSIGN_OR_RETURN(const v1::ApplyCatalogRequest request, ReadCatalog(session));
  ASSIGN_OR_RETURN(const std::vector<Edit> edits, EditsTo(session, request.catalog()));
  if (!edits.empty()) session.AnswerNo();
  if (!session.json()) {
    SayEdits(edits);
    return absl::OkStatus();
  }
  for (const Edit& edit : edits) {
    Session::PrintJson(JsonObject({{"change", JsonString(edit.change)},
                                   {"what", JsonString(edit.what)},
                                   {"id", JsonString(edit.id)},
                                   {"details", JsonString(edit.details)}}));
  }
  return absl::OkStatus();
}

absl::Status ApplyCatalogFile(Session& session) {
  ASSIGN_OR_RETURN(const v1::ApplyCatalogRequest request, ReadCatalog(session));
  ASSIGN_OR_RETURN(const std::vector<Edit> edits, EditsTo(session, request.catalog()));
  const auto say = [&](const v1::ApplyCatalogResponse& response) {
    SayEdits(edits);
    Say("The catalog is at version ", response.version(),
        ". Parked transactions released: ", response.released());
  };
  return session.CallAndPrint(&Client::ApplyCatalog, say, request);
}

}  // namespace

Noun CatalogNoun() {
  const Parameter file{"FILE", "file", "The catalog, as JSON"};
  const Parameter version =
      Optional("--at-version", "version", "An earlier version (default: the current one)");
  return {"catalog",
          "See and change what is for sale",
          {{"show", "Print the catalog, as `apply` reads it", "> catalog.json", {version}, ShowCatalog},
           {"check",
            "Test a file against the rules and what is in use, and change nothing",
            "catalog.json",
            {file},
            CheckCatalog},
           {"diff",
            "What a file would change. Exits with 1 if anything",
            "catalog.json",
            {file, version},
            DiffCatalog},
           {.verb = "apply",
            .help = "Make a file the catalog of both environments, and release what waited for it",
            .example = "catalog.json",
            .parameters = {file},
            .run = ApplyCatalogFile,
            .both_environments = true}}};
}

}  // namespace entitled::cli
