#pragma once

#include "storage/records/rows.h"

// The stored records are the vocabulary of the whole server.
// NOLINTBEGIN(misc-unused-using-decls)
namespace entitled {

namespace query = storage::query;

using storage::Account;
using storage::AccountBalances;
using storage::AccountKey;
using storage::As;
using storage::BackReference;
using storage::Balance;
using storage::CatalogDigest;
using storage::CatalogText;
using storage::CatalogVersion;
using storage::Change;
using storage::CoverPage;
using storage::Digest;
using storage::Draw;
using storage::DrawRange;
using storage::Earning;
using storage::EarningEntry;
using storage::Entry;
using storage::Event;
using storage::EventKey;
using storage::Facts;
using storage::FeedRun;
using storage::FeedStamp;
using storage::Fraction;
using storage::Holding;
using storage::Instant;
using storage::KnownEvent;
using storage::Lot;
using storage::LotName;
using storage::NameInUse;
using storage::Pass;
using storage::Payload;
using storage::Purchase;
using storage::PurchaseKey;
using storage::RefundRequest;
using storage::Request;
using storage::RequestKey;
using storage::Shortfall;
using storage::Task;
using storage::Terms;
using storage::Total;
using storage::Transaction;
using storage::TransactionKey;

}  // namespace entitled
// NOLINTEND(misc-unused-using-decls)
