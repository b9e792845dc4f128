#pragma once

#include "absl/status/status.h"
#include "entitled/v1/catalog.pb.h"

namespace entitled::rules {

// Refuses prices at which some mix of exchanges gives back more currency than it takes, or gives a pass for
// nothing: it could be repeated without end. The error names the products. The catalog must be otherwise
// sound.
absl::Status CheckForMintingLoops(const v1::Catalog& catalog);

}  // namespace entitled::rules
