#pragma once

#include <concepts>
#include <tuple>
#include <utility>

#include "storage/records/account_records.h"
#include "storage/records/economy_records.h"
#include "storage/records/purchase_records.h"
#include "storage/records/shared_records.h"

// What follows from the way a record is declared.
namespace entitled::storage {

// The primary key, as a tuple.
template <typename Row>
using IdOf = decltype(std::declval<Row>().id());

// A row that is only ever loaded, such as a sum or a few columns of another. It says so with kReadOnly.
template <typename Row>
concept ReadOnlyRow = Row::kReadOnly;

// An account, a purchase or a task. Each change raises its version, and is saved only if nobody else has
// raised it.
template <typename Row>
concept VersionedRow =
    !ReadOnlyRow<Row> && std::derived_from<std::tuple_element_t<0, IdOf<Row>>, Digest> && requires(Row row) {
  row.version;
};

// A row whose id starts with the key of an account or a purchase. That parent's version stands for it too.
template <typename Row>
concept ChildRow = std::tuple_size_v<IdOf<Row>>
>= 2 && std::derived_from<std::tuple_element_t<0, IdOf<Row>>, BookKey>;

// Account for an AccountKey, and Purchase for a PurchaseKey.
template <typename Key>
using RowWithKey = std::conditional_t<std::same_as<Key, AccountKey>, Account, Purchase>;

template <ChildRow Row>
using ParentKeyOf = std::tuple_element_t<0, IdOf<Row>>;

}  // namespace entitled::storage
