#pragma once

#include <vector>

#include "server/rules/books.h"
#include "server/rules/purchases/event_input.h"

namespace entitled::rules {

// Stores an event with its effects, unless its key is known.
v1::Outcome Ingest(Books& books, const Delivery& delivery);

// Whether an event with this key is stored, or was added by this batch.
bool IsKnown(Books& books, EventKey key);

}  // namespace entitled::rules
