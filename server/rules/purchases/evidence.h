#pragma once

#include <optional>
#include <span>

#include "server/rules/books.h"

namespace entitled::rules {

// How much of these transactions their owners have used, where 100000 is all: the mean over the transactions.
// For a pass it is the time used. Otherwise it is the mean over the transaction's own lots or, for a
// subscription that grants no currency, the time used. Empty if that is not known for any of them, as for a
// non-consumable.
std::optional<int32_t> ConsumedMilliPercent(Books& books, std::span<const Transaction* const> transactions);

}  // namespace entitled::rules
