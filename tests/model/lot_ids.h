#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "storage/records/keys.h"
#include "tests/model/happenings.h"

// The ids by which an entry's draws name free lots. The API tells only those of paid lots, so this is the one
// thing that the model knows of how the server works.
namespace entitled::model {

// Of a grant, or of a gift whose units expire at `expiry`.
inline std::string LotIdOf(const RequestName& request, absl::Time expiry = absl::InfiniteFuture()) {
  const std::string id =
      storage::RequestKey::Of(storage::AccountKey::Of(v1::PRODUCTION, request.first), request.second).Hex();
  return expiry == absl::InfiniteFuture()
             ? id
             : storage::Digest::Of({id, absl::StrCat(absl::ToUnixMicros(expiry))}).Hex();
}

inline std::string BonusLotIdOf(const std::string& paid_lot_id) {
  return storage::Digest::Of({paid_lot_id, "bonus"}).Hex();
}

}  // namespace entitled::model
