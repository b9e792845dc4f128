#include "storage/records/working_set.h"

#include "absl/strings/str_cat.h"

namespace entitled::storage {
namespace {

template <typename Row>
absl::Status CheckParentsOf(const WorkingSet& set, const RowCache<Row>& children) {
  if constexpr (ChildRow<Row> && !ReadOnlyRow<Row>) {
    const auto& parents = set.cache<RowWithKey<ParentKeyOf<Row>>>();
    for (const auto& [id, row] : children.Changed()) {
      const ParentKeyOf<Row> key = std::get<0>(id);
      const auto* parent = parents.Current({key});
      const auto* stored_parent = parents.Stored({key});
      if (parent == nullptr || parent == stored_parent)
        return absl::InternalError(absl::StrCat("a row of ", key.Hex(), " was changed without opening it"));
      if (stored_parent != nullptr && children.Stored(id) != nullptr &&
          children.RoundOf(id) < parents.RoundOf({key})) {
        return absl::InternalError(absl::StrCat("a row of ", key.Hex(), " was loaded before its version"));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

void WorkingSet::DiscardChanges() {
  ForEachCache([](auto& cache) { cache.DiscardChanges(); });
  effects = {};
  misses = 0;
}

absl::Status WorkingSet::CheckChanges() {
  absl::Status status;
  ForEachCache([&](const auto& cache) { status.Update(CheckParentsOf(*this, cache)); });
  return status;
}

}  // namespace entitled::storage
