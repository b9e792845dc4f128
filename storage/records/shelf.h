#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "storage/records/place.h"
#include "storage/records/queries.h"

namespace entitled::storage {

// One table's rows as a batch sees them: those loaded so far, under those that it has changed. It does no
// I/O. Asked for something not loaded, it notes the question and answers as if there were no such row.
// Pointers stay valid until the row is removed or the changes are discarded.
template <typename RowType>
class Shelf {
 public:
  using Row = RowType;
  using Id = decltype(std::declval<Row>().id());

  // An empty optional is a question not yet answered.
  using Answers = std::map<Subject, std::optional<std::vector<Row>>>;

  // Every miss adds one to `misses`.
  explicit Shelf(int64_t* misses) : misses_(misses) {}

  const Row* Find(const Id& id) {
    if (const auto found = changed_.find(id); found != changed_.end()) return found->second.get();
    const auto [found, added] = stored_.try_emplace(id, Slot{.wanted_in_round = round_});
    if (added) wanted_.push_back(id);
    if (found->second.wanted_in_round == round_) ++*misses_;
    return found->second.row.get();
  }

  // Like Find, for a caller that adds the row if there is none. So its unique key can do the looking.
  const Row* FindToAdd(const Id& id) {
    const size_t wanted_before = wanted_.size();
    const Row* row = Find(id);
    if (wanted_.size() > wanted_before) wanted_to_add_.push_back(id);
    return row;
  }

  // Like Find, where the caller knows that the row is loaded if it exists.
  const Row* Peek(const Id& id) const {
    const auto found = changed_.find(id);
    return found != changed_.end() ? found->second.get() : Stored(id);
  }

  // The row as it was loaded.
  const Row* Stored(const Id& id) const {
    const auto found = stored_.find(id);
    return found != stored_.end() ? found->second.row.get() : nullptr;
  }

  // Whether the row is loaded, or the next load will look for it.
  bool MayBeStored(const Id& id) const {
    const auto found = stored_.find(id);
    return found != stored_.end() && (found->second.row || found->second.wanted_in_round == round_);
  }

  // `row` came from Find or Peek, or is known to be new.
  Row& Put(Row row) {
    std::unique_ptr<Row>& slot = changed_[row.id()];
    return slot ? *slot = std::move(row) : *(slot = std::make_unique<Row>(std::move(row)));
  }

  // The changeable form of a row that came from this shelf.
  Row& Edit(const Row& row) {
    std::unique_ptr<Row>& slot = changed_[row.id()];
    if (!slot) slot = std::make_unique<Row>(row);
    return *slot;
  }

  void Remove(const Id& id) { changed_[id].reset(); }

  // Visits the known rows in order of id, from `first` until `visit` returns false. It must change nothing.
  template <typename Visit>
  void ForEach(const Id& first, Visit visit) const {
    auto stored = stored_.lower_bound(first);
    auto changed = changed_.lower_bound(first);
    while (stored != stored_.end() || changed != changed_.end()) {
      const bool is_changed =
          changed != changed_.end() && (stored == stored_.end() || !(stored->first < changed->first));
      if (is_changed && stored != stored_.end() && stored->first == changed->first) ++stored;
      const std::unique_ptr<Row>& row = is_changed ? (changed++)->second : (stored++)->second.row;
      if (row && !visit(*row)) return;
    }
  }

  // The known rows whose id starts with `parent`.
  template <typename Key>
  std::vector<const Row*> Under(const Key& parent) const {
    Id first{};
    std::get<0>(first) = parent;
    std::vector<const Row*> rows;
    ForEach(first, [&](const Row& row) {
      if (std::get<0>(row.id()) != parent) return false;
      rows.push_back(&row);
      return true;
    });
    return rows;
  }

  // What the database answers, without this batch's changes.
  const std::vector<Row>& Ask(QueryName query, const Subject& subject, Arguments arguments = {}) {
    const auto& answer = questions_[{query, std::move(arguments)}][subject];
    if (answer) return *answer;
    ++*misses_;
    return None();
  }

  const std::vector<Row>& None() const { return none_; }
  // Whether more than half of the rows that were asked for exist.
  bool MostlyFound() const {
    return 2 * std::ranges::count_if(stored_, [](const auto& slot) { return slot.second.row != nullptr; }) >
           std::ssize(stored_);
  }
  size_t size() const { return stored_.size() + changed_.size(); }

  // For whoever loads and saves the rows.
  const std::vector<Id>& wanted() const { return wanted_; }
  std::vector<Id>& wanted_to_add() { return wanted_to_add_; }
  const std::vector<Id>& presumed_absent() const { return presumed_absent_; }
  // Leaves what is left of wanted_to_add() out of the next load.
  void PresumeAbsent() {
    presumed_absent_ = wanted_to_add_;
    auto next = presumed_absent_.begin();
    std::erase_if(wanted_, [&](const Id& id) {
      const bool is_next = next != presumed_absent_.end() && *next == id;
      if (is_next) ++next;
      return is_next;
    });
  }
  std::vector<Id> TakeWanted() {
    ++round_;
    return std::exchange(wanted_, {});
  }
  std::map<std::pair<QueryName, Arguments>, Answers>& questions() { return questions_; }
  // In order of id. A row that was removed is null.
  std::vector<std::pair<Id, const Row*>> Changed() const {
    std::vector<std::pair<Id, const Row*>> rows;
    rows.reserve(changed_.size());
    for (const auto& [id, row] : changed_) rows.emplace_back(id, row.get());
    if (!kOrdered) std::sort(rows.begin(), rows.end());
    return rows;
  }
  Row TakeChange(const Id& id) { return std::move(*changed_.extract(id).mapped()); }
  void DiscardChanges() { changed_.clear(); }

  // The first copy stands: if a later one differs, its parent's version check fails.
  void Load(Row row, Place place = {}) {
    Slot& slot = stored_[row.id()];
    if (slot.row) return;
    slot.row = std::make_unique<Row>(std::move(row));
    slot.place = place;
  }
  // Of a row that was loaded.
  Place PlaceOf(const Id& id) const { return stored_.at(id).place; }

 private:
  // Only rows that belong to a parent are ever walked in order.
  static constexpr bool kOrdered = std::tuple_size_v<Id> > 1;
  template <typename Value>
  using Map = std::conditional_t<kOrdered, std::map<Id, Value>, absl::flat_hash_map<Id, Value>>;

  struct Slot {
    std::unique_ptr<Row> row;
    int wanted_in_round = -1;
    Place place;
  };

  int64_t* misses_;
  const std::vector<Row> none_;
  Map<Slot> stored_;
  Map<std::unique_ptr<Row>> changed_;  // Null for a row that was removed.
  std::vector<Id> wanted_;
  std::vector<Id> wanted_to_add_;  // In the order of wanted_.
  std::vector<Id> presumed_absent_;
  int round_ = 0;
  std::map<std::pair<QueryName, Arguments>, Answers> questions_;
};

}  // namespace entitled::storage
