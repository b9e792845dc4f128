#pragma once

#include "storage/records/working_set.h"

// The stored records are the vocabulary of the whole server.
// NOLINTBEGIN(misc-unused-using-decls)
namespace entitled {

using storage::Account;
using storage::AccountKey;
using storage::Arguments;
using storage::As;
using storage::BackReference;
using storage::Balance;
using storage::Change;
using storage::Digest;
using storage::Draw;
using storage::Earning;
using storage::EarningEntry;
using storage::Entry;
using storage::Event;
using storage::EventKey;
using storage::Facts;
using storage::Fraction;
using storage::Holding;
using storage::Instant;
using storage::Lot;
using storage::LotName;
using storage::Pass;
using storage::Purchase;
using storage::PurchaseKey;
using storage::QueryName;
using storage::RefundRequest;
using storage::Request;
using storage::RequestKey;
using storage::Shortfall;
using storage::Task;
using storage::Terms;
using storage::Transaction;
using storage::TransactionKey;

}  // namespace entitled
// NOLINTEND(misc-unused-using-decls)
