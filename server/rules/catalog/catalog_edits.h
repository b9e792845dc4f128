#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/catalog.pb.h"
#include "server/rules/books.h"

// Both must run alone in their batch.
namespace entitled::rules {

enum class CatalogEdit {
  kApply,
  kValidateOnly,
  // Does nothing if this content was ever applied, so that a restart with an old file rolls nothing back.
  kApplyIfNew,
};

// Takes a catalog that passed CheckCatalog. Returns the version that is then current.
absl::StatusOr<int64_t> EditCatalog(Books& books, const v1::Catalog& content, CatalogEdit edit);

// How far a walk over the parked transactions has come.
struct ReleaseProgress {
  v1::Environment environment = v1::PRODUCTION;
  PurchaseKey purchase;
  TransactionKey transaction;
  int64_t released = 0;
  bool done = false;
};

// Takes the next bounded step in posting the transactions that the current catalog no longer keeps parked.
ReleaseProgress ReleaseParked(Books& books, ReleaseProgress progress);

}  // namespace entitled::rules
